package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.ClientSidePatch;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.release.internal.patch.MergeSchema;
import dev.pintle.release.internal.patch.OpenApiSchemas;
import dev.pintle.release.internal.patch.StrategicMerge;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The requests that write one object. Thread-safe. */
final class ObjectWriter {
    private static final String MANAGER = FieldManagers.HELM;
    private static final int ATTEMPTS = 5;
    private static final String[] REPLICAS = {"spec", "replicas"};

    private final ApiClient api;
    private final Map<String, OpenApiSchemas> schemas = new ConcurrentHashMap<>();

    ObjectWriter(ApiClient api) {
        this.api = api;
    }

    /** Server-side, this also changes an object that exists. */
    ApiClient.Written create(KubeObject object, WriteMethod method, boolean isHook) {
        if (method instanceof WriteMethod.ServerSide serverSide) {
            return apply(
                    object,
                    serverSide,
                    isHook && CreationCheck.mayVanish(object) ? CreationCheck.of(api, object, true) : Optional::empty);
        }
        KubeObject named = withGeneratedName(object);
        CreationCheck check = CreationCheck.of(api, named, isHook);
        try {
            return despiteQuota(() -> api.once(
                    "POST", named.collection().with("fieldManager", MANAGER), ApiClient.JSON, named.body(), check));
        } catch (ApiFailure e) {
            // The first request may have landed only after the check that let it be repeated.
            if (e.status() == ApiFailure.CONFLICT && check.wasAsked()) {
                return check.get().orElseThrow(() -> e);
            }
            throw e;
        }
    }

    /** Completes a {@code generateName} as the server would, so that a request that is repeated cannot make a second object. */
    private static KubeObject withGeneratedName(KubeObject object) {
        String prefix = object.body().text("metadata", "generateName");
        if (!object.name().isEmpty() || prefix.isEmpty()) {
            return object;
        }
        StringBuilder name = new StringBuilder(prefix.substring(0, Math.min(prefix.length(), 58)));
        String letters = "bcdfghjklmnpqrstvwxz2456789";
        ThreadLocalRandom.current().ints(5, 0, letters.length()).forEach(index -> name.append(letters.charAt(index)));
        return object.withBody(object.body().withAt(name.toString(), "metadata", "name"));
    }

    /** Whether {@link #create} does all that {@link #update} would, so that the live object need not be read again. */
    static boolean isPlainApply(ObjectChange change, WriteMethod method) {
        return method instanceof WriteMethod.ServerSide
                && !change.live().equals(ApiClient.UNREADABLE)
                && !needsManagersEdited(change)
                && SecretKeys.removalOfDropped(change, change.live()).isEmpty()
                && !change.keepsReplicas();
    }

    /** Whether a server-side apply does what it should only after an edit of the object's {@code managedFields}. */
    static boolean needsManagersEdited(ObjectChange change) {
        return managersBeforeApply(change, change.live()).patch().isPresent();
    }

    /** Returns the object as it is afterwards. */
    JsonValue update(ObjectChange change, JsonValue live, WriteMethod method) {
        KubeObject target = change.toSend();
        JsonValue written;
        if (method instanceof WriteMethod.ServerSide serverSide) {
            prepareManagers(change, live);
            written = apply(target, serverSide, Optional::empty).object();
        } else if (method instanceof WriteMethod.ClientSide) {
            written = patch(change, target, live);
        } else {
            written = replace(change, live);
        }
        return removeDroppedSecretKeys(change, written);
    }

    private ApiClient.Written apply(
            KubeObject object, WriteMethod.ServerSide method, Supplier<Optional<ApiClient.Written>> check) {
        try {
            RequestPath target = strict(object).with("force", method.forcesConflicts());
            return despiteQuota(() -> api.once("PATCH", target, "application/apply-patch+yaml", object.body(), check));
        } catch (OperationFailure e) {
            boolean conflict = e instanceof ApiFailure refusal && refusal.status() == ApiFailure.CONFLICT;
            throw e.during(
                    (conflict ? "conflict occurred while applying object " : "server-side apply failed for object ")
                            + asHelmNamesIt(object));
        }
    }

    private static FieldManagers managersBeforeApply(ObjectChange change, JsonValue live) {
        FieldManagers moved = FieldManagers.of(live, MANAGER).movedToServerSide();
        FieldManagers managers = change.keepsReplicas() ? moved.sparing(REPLICAS) : moved;
        return UpdateStrategy.obsoleteField(change.target())
                .map(managers::removing)
                .orElse(managers);
    }

    private void prepareManagers(ObjectChange change, JsonValue firstSeen) {
        KubeObject object = change.target();
        try {
            despiteConflicts(
                    object,
                    firstSeen,
                    live -> managersBeforeApply(change, live)
                            .patch()
                            .map(patch -> api.patch(strict(object), "application/json-patch+json", patch)
                                    .object())
                            .orElse(live));
        } catch (ApiFailure e) {
            throw e.during("failed to patch object to upgrade CSA field manager " + asHelmNamesIt(object));
        }
    }

    private JsonValue patch(ObjectChange change, KubeObject target, JsonValue firstSeen) {
        Optional<MergeSchema> schema = mergeSchemaOf(target.type());
        EarlierManifests earlier = change.keepsReplicas() ? change.earlier().without(REPLICAS) : change.earlier();

        try {
            return despiteConflicts(target, firstSeen, live -> {
                ClientSidePatch patch = patchFor(target, earlier, live, schema);
                return patch.body().fields().isEmpty() ? live : send(target, patch.contentType(), patch.body());
            });
        } catch (ApiFailure e) {
            throw e.during(cannotPatch(target));
        }
    }

    private static ClientSidePatch patchFor(
            KubeObject target, EarlierManifests earlier, JsonValue live, Optional<MergeSchema> schema) {
        JsonValue modified = UpdateStrategy.obsoleteField(target)
                .filter(path -> live.at(path).isPresent())
                .map(path -> target.body().withAt(null, path))
                .orElse(target.body());
        try {
            return ClientSidePatch.of(earlier, modified, live, schema);
        } catch (OperationFailure e) {
            throw e.during("failed to create patch: " + target);
        }
    }

    private Optional<MergeSchema> mergeSchemaOf(ResourceType type) {
        if (!StrategicMerge.appliesTo(type.group(), type.kind())) {
            return Optional.empty();
        }
        RequestPath document = new RequestPath(
                "/openapi/v3" + ResourceType.root(type.group(), type.version()).path(), "");
        try {
            return schemas.computeIfAbsent(type.apiVersion(), key -> OpenApiSchemas.of(api.get(document)))
                    .schemaOf(type.group(), type.version(), type.kind());
        } catch (ApiFailure e) {
            throw e.during("cannot read the merge keys of " + type.kind() + " from " + document);
        }
    }

    private JsonValue replace(ObjectChange change, JsonValue firstSeen) {
        KubeObject object = change.target();
        try {
            return despiteConflicts(object, firstSeen, live -> {
                JsonValue body =
                        object.body().withAt(live.at("metadata", "resourceVersion"), "metadata", "resourceVersion");
                return api.send(
                                "PUT",
                                strict(object),
                                change.keepsReplicas() ? body.withAt(live.at(REPLICAS), REPLICAS) : body)
                        .object();
            });
        } catch (ApiFailure e) {
            throw e.during("failed to replace object");
        }
    }

    private JsonValue removeDroppedSecretKeys(ObjectChange change, JsonValue written) {
        Optional<JsonValue> patch = SecretKeys.removalOfDropped(change, written);
        if (patch.isEmpty()) {
            return written;
        }
        try {
            send(change.target(), "application/merge-patch+json", patch.get());
        } catch (ApiFailure e) {
            throw e.during(cannotPatch(change.target()));
        }
        // In a dry run, the server's answer would lack the write before this one.
        JsonValue rest = written;
        for (String key : patch.get().fields("data").keySet()) {
            rest = rest.withoutAt("data", key);
        }
        return rest;
    }

    private JsonValue send(KubeObject object, String contentType, JsonValue patch) {
        return api.patch(object.target().with("fieldManager", MANAGER), contentType, patch)
                .object();
    }

    /**
     * Repeats a write that names the live object's version. That has moved on if a controller was faster, or if the
     * reply to this very write got lost.
     */
    private JsonValue despiteConflicts(KubeObject object, JsonValue firstSeen, UnaryOperator<JsonValue> write) {
        JsonValue live = firstSeen;
        for (int attempt = 1; ; attempt++) {
            try {
                return write.apply(live);
            } catch (ApiFailure e) {
                if (e.status() != ApiFailure.CONFLICT || attempt == ATTEMPTS) {
                    throw e;
                }
                live = api.get(object.target());
            }
        }
    }

    /** Concurrent writes race for a ResourceQuota's status, and the losers have changed nothing. */
    private static ApiClient.Written despiteQuota(Supplier<ApiClient.Written> write) {
        for (int attempt = 1; ; attempt++) {
            try {
                return write.get();
            } catch (ApiFailure e) {
                if (attempt == ATTEMPTS
                        || !e.getMessage().contains("Operation cannot be fulfilled on resourcequotas")) {
                    throw e;
                }
                Interruption.sleep(Duration.ofMillis(20L * attempt));
            }
        }
    }

    private static RequestPath strict(KubeObject object) {
        return object.target().with("fieldManager", MANAGER).with("fieldValidation", "Strict");
    }

    private static String asHelmNamesIt(KubeObject object) {
        return object.namespace() + "/" + object.name() + " " + object.type();
    }

    private static String cannotPatch(KubeObject object) {
        return "cannot patch \"" + object.name() + "\" with kind "
                + object.type().kind();
    }
}
