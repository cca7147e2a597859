package dev.pintle.release.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Pairs each object as it would be with its manifest applied again and without what people have added, and as it is. The
 * server works out the first, so its defaults and its spelling of quantities are on both sides. Every write is a dry run.
 */
public record Drift(ApiClient api, Discovery discovery, Ownership ownership, Consumer<String> warnings) {
    /** The statuses that fault the object, not the user. A field outside the schema gets a 500. */
    private static final Set<Integer> REJECTIONS = Set.of(400, 422, 500);

    private static final int MAX_ATTEMPTS = 5;

    /** Only a server-side apply owns the fields that it sets to null, and would remove them if they were left out. */
    public List<ObjectPair> from(String manifest, boolean wasServerSide) {
        List<ObjectPair> pairs = new ArrayList<>();
        List<JsonValue> served = new ArrayList<>();
        for (JsonValue document : ManifestReader.documents(manifest)) {
            if (hasLostItsType(document)) {
                pairs.add(new ObjectPair(Document.of(document), null));
            } else if (!document.text("metadata", "name").isEmpty()) {
                served.add(wasServerSide ? document : ManifestProjection.withoutNulls(document));
            }
        }
        // Of an object that comes twice, the later one was applied last.
        Map<KubeObject.Key, KubeObject> objects = new LinkedHashMap<>();
        for (KubeObject object : new ManifestReader(discovery, ownership.namespace()).resolve(served, List.of())) {
            objects.put(object.key(), ownership.stamp(object));
        }
        api.workers().map(List.copyOf(objects.values()), this::check).forEach(pair -> pair.ifPresent(pairs::add));
        return pairs;
    }

    /** Deleting a definition deletes its objects. */
    private boolean hasLostItsType(JsonValue document) {
        String apiVersion = document.text("apiVersion");
        String group = apiVersion.substring(0, apiVersion.indexOf('/') + 1);
        return !discovery.isUnavailable(apiVersion)
                && discovery.apiVersions().stream()
                        .noneMatch(type -> type.startsWith(group) && type.endsWith("/" + document.text("kind")));
    }

    private Optional<ObjectPair> check(KubeObject object) {
        for (int attempt = 1; ; attempt++) {
            try {
                return api.find(object.target())
                        .map(live -> compare(object, live))
                        .orElseGet(() -> Optional.of(new ObjectPair(Document.of(object.body()), null)));
            } catch (ApiFailure e) {
                if (e.status() != ApiFailure.CONFLICT || attempt == MAX_ATTEMPTS) {
                    throw e.during("cannot check " + object + " for drift");
                }
            }
        }
    }

    private Optional<ObjectPair> compare(KubeObject object, JsonValue live) {
        JsonValue manifest = ManifestProjection.withoutNulls(withEncodedData(object));
        JsonValue wanted = comparable(withoutAdditions(object, reapplied(object, manifest, live), manifest, live));
        JsonValue actual = comparable(live);
        return wanted.equals(actual)
                ? Optional.empty()
                : Optional.of(new ObjectPair(
                        Document.of(ManifestProjection.relevant(wanted, actual, manifest)),
                        Document.of(ManifestProjection.relevant(actual, wanted, manifest))));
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
        if (comparable(bare).equals(comparable(reapplied))) {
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

    /** A Secret's {@code stringData} is stored in its {@code data}. */
    private static JsonValue withEncodedData(KubeObject object) {
        JsonValue body = object.body();
        if (!object.type().isSecret()) {
            return body;
        }
        Map<String, String> data = body.texts("data");
        body.texts("stringData")
                .forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return body.without("stringData").with("data", data);
    }

    /** Without the status, and without the bookkeeping that any write changes. */
    private static JsonValue comparable(JsonValue object) {
        JsonValue metadata = object.at("metadata");
        JsonValue annotations = metadata.at("annotations")
                .without(SecretMask.LAST_APPLIED)
                .without("deployment.kubernetes.io/revision")
                .without("deprecated.daemonset.template.generation");
        return ManifestProjection.withoutNulls(object.without("status")
                .with(
                        "metadata",
                        metadata.without("managedFields")
                                .without("resourceVersion")
                                .without("generation")
                                .with("annotations", annotations)));
    }
}
