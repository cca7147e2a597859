package dev.pintle.testbed.kinds;

import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What {@code tools/kind-table} runs. The table's own head says how to read it. */
public final class KindTableWriter {
    private static final String HEAD = """
            # Kubernetes' built-in kinds, from the OpenAPI of a real API server. tools/kind-table writes this file.
            # A kind's line has its apiVersion, name, type and scope. A type's line has its fields, each as name:type.
            # [] is a list, {} a map, ! a field that the server insists on, and (a|b) the strings that it takes.
            """;

    /** Types that are written in a way of their own, by the last word of their name. */
    private static final Map<String, String> SCALARS =
            Map.of("Quantity", "quantity", "IntOrString", "int-or-string", "Time", "time", "MicroTime", "time");

    private final OpenApi openApi;
    private final EnforcedRules rules;
    private final SortedMap<String, String> types = new TreeMap<>();

    private KindTableWriter(Api api) {
        this.openApi = new OpenApi(api);
        this.rules = new EnforcedRules(api, openApi);
    }

    public static void main(String[] arguments) throws IOException {
        try (Cluster cluster = Cluster.startWithAllApis()) {
            Files.writeString(Path.of(arguments[0]), tableOf(cluster.api()));
        }
    }

    /** The server must have no CRDs. */
    public static String tableOf(Api api) {
        KindTableWriter writer = new KindTableWriter(api);
        String version = api.get("/version").path("gitVersion").asString().replaceAll("^v|[-+].*", "");
        StringBuilder table = new StringBuilder(HEAD + "version " + version + "\n");
        for (OpenApi.Kind kind : writer.openApi.kinds()) {
            String scope = kind.collection().contains("{namespace}") ? "namespace" : "cluster";
            table.append(String.join(" ", "kind", kind.apiVersion(), kind.name(), writer.named(kind.schema()), scope))
                    .append('\n');
        }
        writer.types.forEach((name, fields) -> table.append(name).append(fields).append('\n'));
        return table.toString();
    }

    /** Adds the line of a schema and of all that it refers to, and returns its name in the table. */
    private String named(String schemaName) {
        String[] words = schemaName.split("\\.", -1);
        JsonNode schema = openApi.schema(schemaName);
        if (!schema.has("properties")) {
            return SCALARS.getOrDefault(words[words.length - 1], "any");
        }
        String name = String.join(".", List.of(words).subList(words.length - 3, words.length));
        if (types.putIfAbsent(name, "") == null) {
            StringBuilder fields = new StringBuilder();
            for (String field : new TreeSet<>(schema.path("properties").propertyNames())) {
                fields.append(' ')
                        .append(field)
                        .append(rules.isRequired(schemaName, field) ? "!:" : ":")
                        .append(typeOf(schema.path("properties").path(field), rules.isEnum(schemaName, field)));
            }
            types.put(name, fields.toString());
        }
        return name;
    }

    private String typeOf(JsonNode property, boolean isEnum) {
        String reference = OpenApi.referenceIn(property);
        if (!reference.isEmpty()) {
            return named(reference);
        } else if (isEnum && property.has("enum")) {
            return property.path("enum")
                    .valueStream()
                    .map(JsonNode::asString)
                    .filter(choice -> !choice.isEmpty())
                    .collect(Collectors.joining("|", "(", ")"));
        }
        String type = property.path("type").asString();
        return switch (type) {
            case "array" -> "[]" + typeOf(property.path("items"), isEnum);
            case "object" -> "{}" + typeOf(property.path("additionalProperties"), false);
            case "integer" -> property.path("format").asString();
            case "string" -> property.path("format").asString("").equals("byte") ? "bytes" : "string";
            case "boolean", "number" -> type;
            default -> throw new IllegalStateException("a type that the table cannot hold: " + property);
        };
    }
}
