package dev.pintle.testbed.corpus;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.twins.Snapshot;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A program with a cluster to itself, so that a chart's cluster-wide objects can have the same names for both. */
final class Site implements AutoCloseable {
    private final Program program;
    private final Cluster cluster = Cluster.start();
    private final Api api = cluster.api();
    private final Scratch home = new Scratch();
    private final Set<String> fixtures = everything().keySet();
    private Path kubeconfig = cluster.kubeconfig();

    /** What a command printed, and the snapshot after it. */
    record Outcome(Program.Result result, List<String> snapshot) {}

    Site(Program program) {
        this.program = program;
    }

    /** Removes what the last chart left, such as CRDs and hooks, and moves to a new namespace. */
    void reset() {
        List<String> leftovers = added().entrySet().stream()
                .filter(object -> Snapshot.isMadeByClient(object.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        leftovers.forEach(api::delete);
        leftovers.stream()
                .filter(path -> path.contains("/customresourcedefinitions/"))
                .forEach(path ->
                        Background.await(path + " to go", () -> api.find(path).isEmpty()));
        kubeconfig = cluster.kubeconfig(cluster.newNamespace());
    }

    Outcome run(List<String> arguments) {
        return new Outcome(run(program, arguments), Snapshot.of(added(), List.of()));
    }

    /** Runs any program on this cluster. */
    Program.Result run(Program other, List<String> arguments) {
        return other.run(Program.Call.in(home.path(), arguments)
                .with("KUBECONFIG", kubeconfig.toString())
                .with("PATH", Programs.path()));
    }

    /** What clients have written into each object that a release owns, by {@code Kind/name}. */
    Map<String, String> ownedObjects() {
        Map<String, String> owned = new HashMap<>();
        added().forEach((path, object) -> {
            if (Snapshot.isMadeByClient(object)
                    && object.at("/metadata/annotations").has("meta.helm.sh/release-name")) {
                owned.merge(
                        object.path("kind").asString() + "/"
                                + object.at("/metadata/name").asString(),
                        Snapshot.contentOf(object).toString(),
                        (one, other) -> one.compareTo(other) < 0 ? one + other : other + one);
            }
        });
        return owned;
    }

    private Map<String, JsonNode> added() {
        Map<String, JsonNode> objects = everything();
        objects.keySet().removeAll(fixtures);
        return objects;
    }

    /** By path. */
    private Map<String, JsonNode> everything() {
        Map<String, JsonNode> objects = new HashMap<>();
        groupVersions().forEach(group -> resources(group).forEach(resource -> addAll(group, resource, objects)));
        return objects;
    }

    private Stream<String> groupVersions() {
        return Stream.concat(
                Stream.of("/api/v1"),
                api.get("/apis")
                        .path("groups")
                        .valueStream()
                        .map(group -> "/apis/"
                                + group.at("/preferredVersion/groupVersion").asString()));
    }

    /** Namespaces are left out because removing one takes the controllers a hundred requests. */
    private Stream<String> resources(String group) {
        return served(group)
                .path("resources")
                .valueStream()
                .filter(resource -> resource.path("verbs").toString().contains("\"watch\""))
                .map(resource -> resource.path("name").asString())
                .filter(name -> !name.matches("events|namespaces|.*/.*"));
    }

    private void addAll(String group, String resource, Map<String, JsonNode> objects) {
        JsonNode list = served(group + "/" + resource);
        for (JsonNode item : list.path("items")) {
            ((ObjectNode) item).put("kind", list.path("kind").asString().replaceFirst("List$", ""));
            String namespace = item.at("/metadata/namespace").asString("");
            String scope = namespace.isEmpty() ? "" : "/namespaces/" + namespace;
            objects.put(
                    group + scope + "/" + resource + "/"
                            + item.at("/metadata/name").asString(),
                    item);
        }
    }

    /** An aggregated API has no pod behind it here, and a CRD may just have been deleted. */
    private JsonNode served(String path) {
        try {
            return api.get(path);
        } catch (Api.Refusal e) {
            if (e.status() != 404 && e.status() != 503) {
                throw e;
            }
            return MissingNode.getInstance();
        }
    }

    @Override
    public void close() {
        try (home) {
            cluster.close();
        }
    }
}
