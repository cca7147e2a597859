package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Interruption;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Target;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.release.internal.patch.JsonMerge;
import dev.pintle.release.internal.patch.MergeSchema;
import dev.pintle.release.internal.patch.OpenApi;
import dev.pintle.release.internal.patch.StrategicMerge;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The requests that write one object. Thread-safe. */
final class ObjectWriter {
    private static final String MANAGER = "helm";
    private static final int ATTEMPTS = 5;

    private final ApiClient api;
    private final Map<String, OpenApi> schemas = new ConcurrentHashMap<>();

    ObjectWriter(ApiClient api) {
        this.api = api;
    }

    /** Server-side, this also changes an object that exists. */
    ApiClient.Written create(KubeObject object, Method method, boolean isHook) {
        if (method instanceof Method.ServerSide serverSide) {
            return apply(
                    object,
                    serverSide,
                    isHook && Witness.mayVanish(object) ? Witness.of(api, object, true) : Optional::empty);
        }
        Witness witness = Witness.of(api, object, isHook);
        return despiteQuota(() -> api.once(
                "POST", object.collection().with("fieldManager", MANAGER), ApiClient.JSON, object.body(), witness));
    }

    void update(KubeObject original, KubeObject target, Tree live, Method method) {
        if (method instanceof Method.ServerSide serverSide) {
            if (serverSide.adoptsFields()) {
                adoptFields(target, live);
            }
            apply(target, serverSide, Optional::empty);
        } else if (method instanceof Method.ClientSide clientSide) {
            patch(original, target, live, clientSide);
        } else {
            replace(target, live);
        }
    }

    private ApiClient.Written apply(
            KubeObject object, Method.ServerSide method, Supplier<Optional<ApiClient.Written>> witness) {
        String which = object.namespace() + "/" + object.name() + " " + object.type();
        try {
            Target target = strict(object).with("force", method.forcesConflicts());
            return despiteQuota(
                    () -> api.once("PATCH", target, "application/apply-patch+yaml", object.body(), witness));
        } catch (OperationFailure e) {
            boolean conflict = e instanceof ApiFailure refusal && refusal.status() == ApiFailure.CONFLICT;
            throw e.during(
                    (conflict ? "conflict occurred while applying object " : "server-side apply failed for object ")
                            + which);
        }
    }

    /** The patch names the live object's version, so it has to be made again if a controller was faster. */
    private void adoptFields(KubeObject object, Tree firstSeen) {
        Tree live = firstSeen;
        for (int attempt = 1; ; attempt++) {
            try {
                FieldManagers.moveToServerSide(live, MANAGER)
                        .ifPresent(patch -> api.patch(strict(object), "application/json-patch+json", patch));
                return;
            } catch (ApiFailure e) {
                if (e.status() != ApiFailure.CONFLICT || attempt == ATTEMPTS) {
                    throw e.during("failed to patch object to upgrade CSA field manager " + object.namespace() + "/"
                            + object.name() + " " + object.type());
                }
                live = api.get(object.target());
            }
        }
    }

    private void patch(KubeObject original, KubeObject target, Tree live, Method.ClientSide method) {
        Optional<MergeSchema> schema = mergeSchemaOf(target.type());
        Tree patch;
        try {
            patch = schema.isPresent()
                    ? StrategicMerge.threeWay(original.body(), target.body(), live, schema.get())
                    : method.threeWayForAll()
                            ? JsonMerge.threeWay(original.body(), target.body(), live)
                            : JsonMerge.twoWay(original.body(), target.body());
        } catch (OperationFailure e) {
            throw e.during("failed to create patch: " + target);
        }
        try {
            if (!patch.fields().isEmpty()) {
                api.patch(
                        target.target().with("fieldManager", MANAGER),
                        schema.isPresent() ? "application/strategic-merge-patch+json" : "application/merge-patch+json",
                        patch);
            }
        } catch (ApiFailure e) {
            throw e.during("cannot patch \"" + target.name() + "\" with kind "
                    + target.type().kind());
        }
    }

    private Optional<MergeSchema> mergeSchemaOf(ResourceType type) {
        if (!StrategicMerge.appliesTo(type.group(), type.kind())) {
            return Optional.empty();
        }
        Target document = new Target(
                "/openapi/v3" + ResourceType.root(type.group(), type.version()).path(), "");
        try {
            return schemas.computeIfAbsent(type.apiVersion(), key -> OpenApi.of(api.get(document)))
                    .schemaOf(type.group(), type.version(), type.kind());
        } catch (ApiFailure e) {
            throw e.during("cannot read the merge keys of " + type.kind() + " from " + document);
        }
    }

    /** The version has moved on if a controller was faster, or if the reply to this very write got lost. */
    private void replace(KubeObject object, Tree firstSeen) {
        Tree live = firstSeen;
        for (int attempt = 1; ; attempt++) {
            Tree metadata =
                    object.body().at("metadata").with("resourceVersion", live.text("metadata", "resourceVersion"));
            try {
                api.send("PUT", strict(object), object.body().with("metadata", metadata));
                return;
            } catch (ApiFailure e) {
                if (e.status() != ApiFailure.CONFLICT || attempt == ATTEMPTS) {
                    throw e.during("failed to replace object");
                }
                live = api.get(object.target());
            }
        }
    }

    private static Target strict(KubeObject object) {
        return object.target().with("fieldManager", MANAGER).with("fieldValidation", "Strict");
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
}
