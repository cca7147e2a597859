package dev.pintle.testbed.twins;

import static java.util.Map.entry;

import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.cluster.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The part of the cluster that a seat may use, and the short names of its objects. It has the namespace $NS, a namespace
 * $NS-b whose objects are named {@code b/RESOURCE/NAME}, the ClusterRole $NS, and widgets in the group $NS.example.com.
 */
record Territory(Api api, String namespace) {
    private static final Map<String, String> GROUPS = Map.ofEntries(
            entry("configmaps", "/api/v1"),
            entry("secrets", "/api/v1"),
            entry("services", "/api/v1"),
            entry("serviceaccounts", "/api/v1"),
            entry("persistentvolumeclaims", "/api/v1"),
            entry("pods", "/api/v1"),
            entry("deployments", "/apis/apps/v1"),
            entry("statefulsets", "/apis/apps/v1"),
            entry("daemonsets", "/apis/apps/v1"),
            entry("jobs", "/apis/batch/v1"),
            entry("horizontalpodautoscalers", "/apis/autoscaling/v2"),
            entry("widgets", "/apis/$NS.example.com/v1"));
    private static final Map<String, String> CLUSTER_WIDE = Map.of(
            "namespace-b", "/api/v1/namespaces/$NS-b",
            "clusterrole", "/apis/rbac.authorization.k8s.io/v1/clusterroles/$NS",
            "crd", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$NS.example.com");
    private static final Pattern NAMESPACED_PATH = Pattern.compile(".*/namespaces/[^/]+/([^/]+)(/[^/]+)?");

    /** Takes a short name, or a path as it is. */
    String path(String name) {
        if (name.startsWith("/") || CLUSTER_WIDE.containsKey(name)) {
            return CLUSTER_WIDE.getOrDefault(name, name).replace("$NS", namespace);
        }
        String local = name.replaceFirst("^b/", "");
        String group = Optional.ofNullable(GROUPS.get(local.replaceFirst("/.*", "")))
                .orElseThrow(() -> new IllegalArgumentException("no such resource: " + name));
        return (group + "/namespaces/$NS" + (name.equals(local) ? "/" : "-b/") + local).replace("$NS", namespace);
    }

    Map<String, JsonNode> objects() {
        Map<String, JsonNode> objects = new HashMap<>();
        CLUSTER_WIDE.keySet().forEach(name -> api.find(path(name)).ifPresent(object -> objects.put(name, object)));
        for (String prefix : objects.containsKey("namespace-b") ? List.of("", "b/") : List.of("")) {
            GROUPS.keySet().forEach(resource -> addAll(prefix + resource, objects));
        }
        return objects;
    }

    private void addAll(String collection, Map<String, JsonNode> objects) {
        api.find(path(collection))
                .ifPresent(list -> list.path("items")
                        .forEach(item -> objects.put(
                                collection + "/" + item.at("/metadata/name").asString(), item)));
    }

    /** The objects that were written (+) and deleted (-), in order, however many requests each took. */
    static List<String> changes(List<Proxy.Exchange> exchanges) {
        List<String> changes = new ArrayList<>();
        exchanges.stream()
                .filter(exchange -> exchange.status() < 300)
                .flatMap(exchange -> change(exchange.request()).stream())
                .forEach(change -> {
                    if (changes.isEmpty() || !changes.get(changes.size() - 1).equals(change)) {
                        changes.add(change);
                    }
                });
        return changes;
    }

    private static Optional<String> change(Proxy.Request request) {
        Matcher path = NAMESPACED_PATH.matcher(request.path());
        if (request.method().equals("GET")
                || !path.matches()
                || !GROUPS.containsKey(path.group(1))
                || request.uri().toString().contains("dryRun=")
                || (request.path() + request.body()).contains("sh.helm.release.v1.")) {
            return Optional.empty();
        }
        String name = path.group(2) != null
                ? path.group(2).substring(1)
                : JsonMapper.shared()
                        .readTree(request.body())
                        .at("/metadata/name")
                        .asString("");
        return Optional.of((request.method().equals("DELETE") ? "-" : "+") + name);
    }
}
