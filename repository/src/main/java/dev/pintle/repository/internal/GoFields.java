package dev.pintle.repository.internal;

import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a JSON object as Go reads them into a struct: a name matches in any case, and the last wins. */
public final class GoFields {
    private GoFields() {}

    /** The object's keys that spell this name. */
    public static List<String> spellings(JsonValue object, String name) {
        return object.fields().keySet().stream().filter(name::equalsIgnoreCase).toList();
    }

    /** Empty if it is missing or null. */
    public static String text(JsonValue object, String name) {
        return spellings(object, name).stream()
                .map(object::at)
                .filter(JsonValue::isPresent)
                .reduce(JsonValue.MISSING, (earlier, later) -> later)
                .text();
    }

    /** The entries under all spellings of the name, merged. */
    public static JsonValue map(JsonValue object, String name) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        spellings(object, name).forEach(key -> entries.putAll(object.fields(key)));
        return new JsonValue(entries);
    }
}
