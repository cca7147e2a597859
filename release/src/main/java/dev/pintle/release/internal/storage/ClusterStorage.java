package dev.pintle.release.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Target;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Records in Secrets or ConfigMaps. */
public record ClusterStorage(ApiClient api, ResourceType type) implements Storage {
    /** An annotation, since Helm would hand a label on to later revisions. */
    private static final String HEARTBEAT = "pintle.dev/heartbeat";

    private static final String METADATA_ONLY =
            "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," + ApiClient.JSON;

    @Override
    public void scan(String namespace, String release, boolean withPayloads, Consumer<Stored> each) {
        Target records = type.collection(namespace)
                .with("labelSelector", "owner=helm" + (release.isEmpty() ? "" : ",name=" + release));
        try {
            api.list(records, withPayloads ? ApiClient.JSON : METADATA_ONLY, object -> each.accept(stored(object)));
        } catch (ApiFailure e) {
            // This is most commands' first request, and what keeps it from the server has nothing to do with records.
            throw ApiFailure.meansUnreachable(e.asUnansweredIfForeign())
                    ? e.asUnansweredIfForeign()
                    : e.during(release.isEmpty() ? "list: failed to list" : "query: failed to query with labels");
        }
    }

    @Override
    public Optional<Stored> find(String namespace, String key) {
        try {
            return read(namespace, key).map(this::stored);
        } catch (ApiFailure e) {
            throw e.during("get: failed to get \"" + key + "\"");
        }
    }

    @Override
    public Stored create(Stored stored) {
        try {
            return write("POST", type.collection(stored.namespace()), stored);
        } catch (ApiFailure e) {
            throw e.status() == ApiFailure.CONFLICT ? new Conflict(stored, e) : e.during("create: failed to create");
        }
    }

    @Override
    public Stored update(Stored stored) {
        try {
            return write("PUT", target(stored), stored);
        } catch (ApiFailure e) {
            throw e.status() == ApiFailure.CONFLICT || e.status() == ApiFailure.NOT_FOUND
                    ? new Conflict(stored, e)
                    : e.during("update: failed to update");
        }
    }

    /** Repeating one that has taken effect is a conflict, and no second write. */
    private Stored write(String method, Target target, Stored stored) {
        return stored.at(api.send(method, target, object(stored)).object().text("metadata", "resourceVersion"));
    }

    @Override
    public void delete(Stored stored) {
        try {
            api.send(
                    "DELETE",
                    target(stored),
                    stored.uid().isEmpty()
                            ? Tree.EMPTY
                            : Tree.EMPTY.with("preconditions", Map.of("uid", stored.uid())));
        } catch (ApiFailure e) {
            // Either way the record that was meant has gone.
            if (e.status() != ApiFailure.NOT_FOUND && e.status() != ApiFailure.CONFLICT) {
                throw e;
            }
        }
    }

    /** Helm installs and upgrades with the right to list records, and none to get one. */
    private Optional<Tree> read(String namespace, String key) {
        try {
            return api.find(type.collection(namespace).child(key));
        } catch (ApiFailure e) {
            if (e.status() != ApiFailure.FORBIDDEN) {
                throw e;
            }
            return api.list(type.collection(namespace).with("fieldSelector", "metadata.name=" + key)).stream()
                    .findFirst();
        }
    }

    private Target target(Stored stored) {
        return type.collection(stored.namespace()).child(stored.key());
    }

    private boolean isSecret() {
        return type.equals(ResourceType.SECRET);
    }

    private Stored stored(Tree object) {
        String data = object.text("data", "release");
        return new Stored(
                object.text("metadata", "namespace"),
                object.text("metadata", "name"),
                object.texts("metadata", "labels"),
                isSecret() ? new String(Base64.getDecoder().decode(data), UTF_8) : data,
                object.text("metadata", "resourceVersion"),
                object.text("metadata", "uid"),
                object.text("metadata", "annotations", HEARTBEAT));
    }

    private Tree object(Stored stored) {
        String data =
                isSecret() ? Base64.getEncoder().encodeToString(stored.payload().getBytes(UTF_8)) : stored.payload();
        Tree metadata = Tree.EMPTY
                .with("name", stored.key())
                .with("labels", stored.labels())
                .with("resourceVersion", stored.version());
        Tree object = Tree.EMPTY
                .with("apiVersion", type.apiVersion())
                .with("kind", type.kind())
                .with(
                        "metadata",
                        stored.heartbeat().isEmpty()
                                ? metadata
                                : metadata.with("annotations", Map.of(HEARTBEAT, stored.heartbeat())))
                .with("data", Map.of("release", data));
        return isSecret() ? object.with("type", "helm.sh/release.v1") : object;
    }
}
