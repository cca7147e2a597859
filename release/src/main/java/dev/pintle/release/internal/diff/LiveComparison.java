package dev.pintle.release.internal.diff;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Compares one live object with itself as it would be with its manifest applied by force and without what people have added. The server
 * works that out, so its defaults and its spelling of quantities are on both sides. Every write is a dry run.
 *
 */
record LiveComparison(ApiClient api, Consumer<String> warnings) {
    /** The statuses that fault the object, not the user. A field outside the schema gets a 500. */
    private static final Set<Integer> REJECTIONS = Set.of(400, 422, 500);

    private static final int MAX_ATTEMPTS = 5;

    /** From the object as its manifest wants it to the live one, unless they are alike. */
    Optional<ObjectPair> check(KubeObject object) {
        for (int attempt = 1; ; attempt++) {
            try {
                return api.find(object.target())
                        .map(live -> compare(object, live))
                        .orElseGet(() -> Optional.of(new ObjectPair(Document.of(object.body()), null)));
            } catch (ApiFailure e) {
                if (e.status() != ApiFailure.CONFLICT || attempt == MAX_ATTEMPTS) {
                    throw e.during("cannot compare " + object + " with the live object");
                }
            }
        }
    }

    private Optional<ObjectPair> compare(KubeObject object, JsonValue live) {
        JsonValue manifest = LiveStates.fieldsOf(object);
        return LiveStates.pair(
                withoutAdditions(object, reapplied(object, manifest, live), manifest, live), live, object);
    }

    /**
     * An apply is rejected if the drift is in an immutable field, and for what only a client-side install lets pass,
     * such as an unknown field or a repeated variable. The manifest's fields are then put back here.
     */
    private JsonValue reapplied(KubeObject object, JsonValue manifest, JsonValue live) {
        RequestPath dryRun = dryRunOf(object);
        // With the version named, a write since the read is a conflict, and is not mistaken for drift.
        JsonValue body = object.body()
                .with(
                        "metadata",
                        object.body().at("metadata").with("resourceVersion", live.at("metadata", "resourceVersion")));
        return unlessRejected(() -> api.patch(dryRun.with("force", true), "application/apply-patch+yaml", body))
                .orElseGet(() -> ManifestProjection.restored(
                        live,
                        manifest,
                        unlessRejected(() -> api.send("PUT", dryRun.with("fieldValidation", "Ignore"), body))
                                .orElseGet(() -> asWritten(object, manifest))));
    }

    /** The server fills its defaults in again, so a person who has only written a default has added nothing. */
    private JsonValue withoutAdditions(KubeObject object, JsonValue reapplied, JsonValue manifest, JsonValue live) {
        JsonValue bare = ManualAdditions.removedFrom(reapplied, manifest, live.items("metadata", "managedFields"));
        if (LiveStates.comparable(bare).equals(LiveStates.comparable(reapplied))) {
            return reapplied;
        }
        // Unlike an update, a patch takes no further right. The metadata in it names the version that was read.
        List<JsonValue> steps = new ArrayList<>();
        bare.fields().keySet().forEach(name -> steps.add(patchStep("add", name).with("value", bare.at(name))));
        live.fields().keySet().stream()
                .filter(name -> !bare.at(name).isPresent())
                .forEach(name -> steps.add(patchStep("remove", name)));
        JsonValue patch = new JsonValue(steps.stream().map(JsonValue::value).toList());
        return unlessRejected(() -> api.patch(dryRunOf(object), "application/json-patch+json", patch))
                .orElse(bare);
    }

    private static JsonValue patchStep(String operation, String field) {
        return JsonValue.EMPTY
                .with("op", operation)
                .with("path", "/" + field.replace("~", "~0").replace("/", "~1"));
    }

    private static RequestPath dryRunOf(KubeObject object) {
        return object.target().with("dryRun", "All").with("fieldManager", FieldManagers.HELM);
    }

    /** The server's reason is left out, since it may quote a Secret. */
    private JsonValue asWritten(KubeObject object, JsonValue manifest) {
        warnings.accept("the server would not take the manifest of " + object
                + " again, so its values are compared as they are written");
        return manifest;
    }

    private static Optional<JsonValue> unlessRejected(Supplier<ApiClient.Written> write) {
        try {
            return Optional.of(write.get().object());
        } catch (ApiFailure e) {
            if (REJECTIONS.contains(e.status())) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
