package dev.pintle.release.internal.api;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a cluster served at one moment. A group whose aggregated server is down is left out. */
final class ServedTypes {
    private static final String AGGREGATED =
            "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," + ApiClient.JSON;

    private record GroupVersion(String group, String version) {
        String name() {
            return group.isEmpty() ? version : group + "/" + version;
        }
    }

    private final Map<String, ResourceType> types = new LinkedHashMap<>();
    private final Set<String> apiVersions = new TreeSet<>();
    private final Set<String> unavailable = new HashSet<>();

    private ServedTypes() {}

    static ServedTypes read(ApiClient api) {
        ServedTypes catalog = new ServedTypes();
        for (JsonValue answer :
                api.workers().map(List.of("api", "apis"), root -> api.get(RequestPath.of(root), AGGREGATED))) {
            if (answer.text("kind").equals("APIGroupDiscoveryList")) {
                answer.items("items").forEach(catalog::addAggregated);
            } else {
                catalog.addOneByOne(api, groupVersionsIn(answer));
            }
        }
        return catalog;
    }

    Optional<ResourceType> type(String apiVersion, String kind) {
        return Optional.ofNullable(types.get(apiVersion + "/" + kind));
    }

    /** In the version that the server prefers, which it lists first. */
    Optional<ResourceType> typeIn(String group, String kind) {
        return types.values().stream()
                .filter(type -> type.group().equals(group) && type.kind().equals(kind))
                .findFirst();
    }

    /** Each group version, and each of those with each of its kinds. */
    Set<String> apiVersions() {
        return apiVersions;
    }

    boolean isUnavailable(String apiVersion) {
        return unavailable.contains(apiVersion);
    }

    private void addAggregated(JsonValue group) {
        for (JsonValue version : group.items("versions")) {
            GroupVersion where = new GroupVersion(group.text("metadata", "name"), version.text("version"));
            if (version.text("freshness").equals("Stale")) {
                unavailable.add(where.name());
                continue;
            }
            apiVersions.add(where.name());
            for (JsonValue resource : version.items("resources")) {
                List<JsonValue> parts = resource.items("subresources");
                parts.forEach(part -> addKind(where, part.text("responseKind", "kind")));
                addType(
                        where,
                        resource.text("responseKind", "kind"),
                        resource.text("resource"),
                        resource.text("scope").equals("Namespaced"),
                        parts.stream().anyMatch(part -> part.text("subresource").equals("status")));
            }
        }
    }

    /** Servers before Kubernetes 1.30 name their group versions, and each has to be asked. */
    private void addOneByOne(ApiClient api, List<GroupVersion> all) {
        List<JsonValue> answers = api.workers().map(all, where -> resourcesOf(api, where));
        for (int i = 0; i < all.size(); i++) {
            GroupVersion where = all.get(i);
            List<JsonValue> resources = answers.get(i).items("resources");
            Set<String> names =
                    resources.stream().map(resource -> resource.text("name")).collect(Collectors.toSet());
            apiVersions.add(where.name());
            if (!answers.get(i).isPresent()) {
                unavailable.add(where.name());
            }
            for (JsonValue resource : resources) {
                String name = resource.text("name");
                if (name.contains("/")) {
                    addKind(where, resource.text("kind"));
                } else {
                    addType(
                            where,
                            resource.text("kind"),
                            name,
                            resource.isTrue("namespaced"),
                            names.contains(name + "/status"));
                }
            }
        }
    }

    private static List<GroupVersion> groupVersionsIn(JsonValue answer) {
        List<GroupVersion> all = new ArrayList<>();
        answer.items("versions").forEach(version -> all.add(new GroupVersion("", version.text())));
        for (JsonValue group : answer.items("groups")) {
            group.items("versions")
                    .forEach(version -> all.add(new GroupVersion(group.text("name"), version.text("version"))));
        }
        return all;
    }

    private static JsonValue resourcesOf(ApiClient api, GroupVersion where) {
        try {
            return api.get(ResourceType.root(where.group(), where.version()));
        } catch (ApiFailure e) {
            if (e.status() == ApiFailure.NO_ANSWER) {
                throw e;
            }
            return JsonValue.MISSING;
        }
    }

    private void addType(GroupVersion where, String kind, String plural, boolean isNamespaced, boolean hasStatus) {
        addKind(where, kind);
        types.putIfAbsent(
                where.name() + "/" + kind,
                new ResourceType(where.group(), where.version(), kind, plural, isNamespaced, hasStatus));
    }

    private void addKind(GroupVersion where, String kind) {
        if (!kind.isEmpty()) {
            apiVersions.add(where.name() + "/" + kind);
        }
    }
}
