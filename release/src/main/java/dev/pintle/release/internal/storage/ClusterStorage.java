package dev.pintle.release.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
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
    @Override
    public void scan(String namespace, String release, Consumer<Stored> each) {
        Target records = type.collection(namespace)
                .with("labelSelector", "owner=helm" + (release.isEmpty() ? "" : ",name=" + release));
        try {
            api.list(records, object -> each.accept(stored(object)));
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
            return api.find(type.collection(namespace).child(key)).map(this::stored);
        } catch (ApiFailure e) {
            throw e.during("get: failed to get \"" + key + "\"");
        }
    }

    @Override
    public void create(Stored stored) {
        try {
            api.send("POST", type.collection(stored.namespace()), object(stored));
        } catch (ApiFailure e) {
            throw e.status() == ApiFailure.CONFLICT
                    ? new OperationFailure(ALREADY_EXISTS, e)
                    : e.during("create: failed to create");
        }
    }

    @Override
    public void update(Stored stored) {
        try {
            api.send("PUT", target(stored), object(stored));
        } catch (ApiFailure e) {
            throw e.during("update: failed to update");
        }
    }

    @Override
    public void delete(Stored stored) {
        ApiClient.unlessMissing(() -> api.send("DELETE", target(stored), Tree.EMPTY));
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
                isSecret() ? new String(Base64.getDecoder().decode(data), UTF_8) : data);
    }

    private Tree object(Stored stored) {
        String data =
                isSecret() ? Base64.getEncoder().encodeToString(stored.payload().getBytes(UTF_8)) : stored.payload();
        Tree object = Tree.EMPTY
                .with("apiVersion", type.apiVersion())
                .with("kind", type.kind())
                .with("metadata", Map.of("name", stored.key(), "labels", stored.labels()))
                .with("data", Map.of("release", data));
        return isSecret() ? object.with("type", "helm.sh/release.v1") : object;
    }
}
