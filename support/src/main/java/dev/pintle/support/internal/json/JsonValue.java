package dev.pintle.support.internal.json;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value, or the lack of one. Reading never fails: what is missing or of another type reads as empty. Nobody
 * changes the maps and lists inside; {@link #with} and {@link #without} copy what they touch.
 */
public record JsonValue(@Nullable Object value) {
    public static final JsonValue MISSING = new JsonValue(null);
    public static final JsonValue EMPTY = new JsonValue(Map.of());

    public JsonValue at(String... path) {
        Object found = value;
        for (String name : path) {
            found = found instanceof Map<?, ?> fields ? fields.get(name) : null;
        }
        return new JsonValue(found);
    }

    public boolean isPresent() {
        return value != null;
    }

    public String text(String... path) {
        return at(path).value instanceof String text ? text : "";
    }

    public boolean isTrue(String... path) {
        return at(path).value instanceof Boolean flag && flag;
    }

    public long numberOr(long fallback) {
        return value instanceof Number number ? number.longValue() : fallback;
    }

    public List<JsonValue> items(String... path) {
        return at(path).value instanceof List<?> items
                ? items.stream().map(JsonValue::new).toList()
                : List.of();
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are always strings.
    public Map<String, @Nullable Object> fields(String... path) {
        return at(path).value instanceof Map<?, ?> fields ? (Map<String, @Nullable Object>) fields : Map.of();
    }

    /** An object of strings, such as labels. */
    public Map<String, String> texts(String... path) {
        JsonValue object = at(path);
        Map<String, String> texts = new LinkedHashMap<>();
        object.fields().keySet().forEach(name -> texts.put(name, object.text(name)));
        return texts;
    }

    /** A copy with one field set. The field may be a plain value or a tree. */
    public JsonValue with(String name, @Nullable Object field) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(fields());
        fields.put(name, field instanceof JsonValue tree ? tree.value : field);
        return new JsonValue(fields);
    }

    public JsonValue without(String name) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(fields());
        fields.remove(name);
        return new JsonValue(fields);
    }

    /** A copy with a nested field set, and with the objects above it made where they are missing. */
    public JsonValue withAt(@Nullable Object field, String... path) {
        return with(path[0], path.length == 1 ? field : at(path[0]).withAt(field, below(path)));
    }

    /** A copy without a nested field. */
    public JsonValue withoutAt(String... path) {
        if (!fields().containsKey(path[0])) {
            return this;
        }
        return path.length == 1 ? without(path[0]) : with(path[0], at(path[0]).withoutAt(below(path)));
    }

    private static String[] below(String[] path) {
        return Arrays.copyOfRange(path, 1, path.length);
    }
}
