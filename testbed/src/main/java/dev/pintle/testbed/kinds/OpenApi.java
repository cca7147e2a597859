package dev.pintle.testbed.kinds;

import static java.util.Objects.requireNonNull;

import dev.pintle.testbed.cluster.Api;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** The schemas of an API server, and the kinds that it can create. */
public final class OpenApi {
    /** A kind, the name of its schema, and the path of its collection with {@code {namespace}} in it if it has one. */
    public record Kind(String apiVersion, String name, String schema, String collection) {
        public String collectionIn(String namespace) {
            return collection.replace("{namespace}", namespace);
        }
    }

    private final Map<String, JsonNode> schemas = new HashMap<>();
    private final SortedMap<String, Kind> kinds = new TreeMap<>();

    public OpenApi(Api api) {
        for (String path : api.get("/openapi/v3").path("paths").propertyNames()) {
            if (path.matches("api/v1|apis/[^/]+/[^/]+")) {
                JsonNode document = api.get("/openapi/v3/" + path);
                document.at("/components/schemas").forEachEntry(schemas::put);
                document.path("paths").forEachEntry(this::addKind);
            }
        }
    }

    private void addKind(String path, JsonNode operations) {
        JsonNode create = operations.path("post");
        if (!create.isMissingNode() && !path.contains("{name}")) {
            JsonNode id = create.path("x-kubernetes-group-version-kind");
            String group = id.path("group").asString();
            String apiVersion =
                    (group.isEmpty() ? "" : group + "/") + id.path("version").asString();
            String name = id.path("kind").asString();
            String schema = referenceIn(create.at("/responses/200/content/application~1json/schema"));
            kinds.put(apiVersion + " " + name, new Kind(apiVersion, name, schema, path));
        }
    }

    public Optional<Kind> kind(String apiVersion, String name) {
        return Optional.ofNullable(kinds.get(apiVersion + " " + name));
    }

    Collection<Kind> kinds() {
        return kinds.values();
    }

    JsonNode schema(String name) {
        return requireNonNull(schemas.get(name), name);
    }

    /** The name of the schema that this one refers to, or "". */
    static String referenceIn(JsonNode schema) {
        return (schema.has("allOf") ? schema.path("allOf").path(0) : schema)
                .path("$ref")
                .asString("")
                .replace("#/components/schemas/", "");
    }
}
