package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.Map;
import java.util.Optional;

/** One group version's OpenAPI 3 document, read for how its kinds are merged. */
public final class OpenApiSchemas {
    private final JsonValue schemas;

    private OpenApiSchemas(JsonValue schemas) {
        this.schemas = schemas;
    }

    public static OpenApiSchemas of(JsonValue document) {
        return new OpenApiSchemas(document.at("components", "schemas"));
    }

    /** The core group is the empty string. */
    public Optional<MergeSchema> schemaOf(String group, String version, String kind) {
        Map<String, String> wanted = Map.of("group", group, "version", version, "kind", kind);
        return schemas.fields().values().stream()
                .map(JsonValue::new)
                .filter(schema -> describes(schema, wanted))
                .findFirst()
                .map(schema -> new MergeSchema(schemas, schema));
    }

    private static boolean describes(JsonValue schema, Map<String, String> kind) {
        return schema.items("x-kubernetes-group-version-kind").stream()
                .anyMatch(listed -> listed.texts().equals(kind));
    }
}
