package dev.pintle.release.internal.storage;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the integers among a record's values apart from its floats. JSON does not, so Helm reads 10000000 back as a float, which a
 * template prints as {@code 1e+07}. The record gets a copy of its values that holds only the integers, with a list as a map by index.
 */
public final class StoredIntegers {
    private StoredIntegers() {}

    /** A new record, with its integers noted. */
    public static JsonValue notedIn(JsonValue record) {
        return record.with(RecordFormat.INTEGERS, integersIn(record.at("config")));
    }

    /** The record's values, with the integers that it has noted. */
    public static JsonValue valuesOf(JsonValue record) {
        return new JsonValue(restored(record.at("config"), record.at(RecordFormat.INTEGERS)));
    }

    /** Null if there are none. */
    private static @Nullable Object integersIn(JsonValue tree) {
        if (tree.value() instanceof Long) {
            return tree.value();
        }
        Map<String, @Nullable Object> found = new LinkedHashMap<>();
        tree.fields().keySet().forEach(key -> found.put(key, integersIn(tree.at(key))));
        List<JsonValue> items = tree.items();
        for (int i = 0; i < items.size(); i++) {
            found.put(String.valueOf(i), integersIn(items.get(i)));
        }
        found.values().removeIf(Objects::isNull);
        return found.isEmpty() ? null : found;
    }

    /** A value that another tool has changed since it was noted stays as that tool wrote it. */
    private static @Nullable Object restored(JsonValue tree, JsonValue integers) {
        if (!integers.isPresent()) {
            return tree.value();
        } else if (tree.value() instanceof Map) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            tree.fields().keySet().forEach(key -> fields.put(key, restored(tree.at(key), integers.at(key))));
            return fields;
        } else if (tree.value() instanceof List) {
            List<@Nullable Object> items = new ArrayList<>();
            tree.items().forEach(item -> items.add(restored(item, integers.at(String.valueOf(items.size())))));
            return items;
        }
        return tree.value() instanceof Double stored
                        && integers.value() instanceof Long exact
                        && stored == exact.doubleValue()
                ? exact
                : tree.value();
    }
}
