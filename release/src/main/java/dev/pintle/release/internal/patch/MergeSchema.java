package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How one value is merged. References are followed only when a field is asked for, because schemas may contain
 * themselves. What the schema does not describe merges as in a JSON merge patch.
 */
public final class MergeSchema {
    /** Of a kind whose lists are replaced whole. */
    static final MergeSchema NONE = new MergeSchema(JsonValue.MISSING, JsonValue.MISSING);

    private static final String REFERENCE_PREFIX = "#/components/schemas/";

    private final JsonValue schemas;
    private final JsonValue schema;

    MergeSchema(JsonValue schemas, JsonValue schema) {
        this.schemas = schemas;
        this.schema = schema;
    }

    MergeSchema field(String name) {
        JsonValue declared = find("properties", name);
        return new MergeSchema(schemas, declared.isPresent() ? declared : find("additionalProperties"));
    }

    MergeSchema item() {
        return new MergeSchema(schemas, find("items"));
    }

    /** The field that identifies an item of this list. Empty where items are their own identity. */
    String mergeKey() {
        return schema.text("x-kubernetes-patch-merge-key");
    }

    /** All fields that identify an item of this list, which may be more than the merge key. */
    List<String> keyFields() {
        List<JsonValue> declared = schema.items("x-kubernetes-list-map-keys");
        return declared.isEmpty()
                ? List.of(mergeKey())
                : declared.stream().map(JsonValue::text).toList();
    }

    /** Whether its keys are the user's, as those of labels are, and not the fields of a type. */
    boolean isFreeFormMap() {
        return find("additionalProperties").isPresent();
    }

    JsonValue defaultValue() {
        return find("default");
    }

    boolean mergesItems() {
        return hasStrategy("merge");
    }

    boolean isReplacedWhole() {
        return hasStrategy("replace");
    }

    /** Whether this object, or each item of this list, loses the fields that the manifest does not name. */
    boolean retainsKeys() {
        return hasStrategy("retainKeys");
    }

    private boolean hasStrategy(String strategy) {
        return List.of(schema.text("x-kubernetes-patch-strategy").split(",", -1))
                .contains(strategy);
    }

    /** Looks in this schema, then in those that it is made of. */
    private JsonValue find(String... path) {
        List<JsonValue> parts = new ArrayList<>(List.of(schema));
        Set<String> followed = new HashSet<>();
        for (int next = 0; next < parts.size(); next++) {
            JsonValue part = parts.get(next);
            if (part.at(path).isPresent()) {
                return part.at(path);
            }
            parts.addAll(part.items("allOf"));
            String reference = part.text("$ref");
            if (reference.startsWith(REFERENCE_PREFIX) && followed.add(reference)) {
                parts.add(schemas.at(reference.substring(REFERENCE_PREFIX.length())));
            }
        }
        return JsonValue.MISSING;
    }
}
