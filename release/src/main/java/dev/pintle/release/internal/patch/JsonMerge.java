package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** JSON merge patches (RFC 7386), for kinds whose lists the server can only replace. */
final class JsonMerge {
    private JsonMerge() {}

    /** The patch that turns one object into the other. */
    static JsonValue twoWay(JsonValue original, JsonValue modified) {
        Map<String, @Nullable Object> patch = new LinkedHashMap<>();
        for (String name : modified.fields().keySet()) {
            JsonValue before = original.at(name);
            JsonValue after = modified.at(name);
            if (JsonValues.isObject(before) && JsonValues.isObject(after)) {
                putUnlessEmpty(patch, name, twoWay(before, after));
            } else if (!original.fields().containsKey(name) || !JsonValues.same(before, after)) {
                patch.put(name, after.value());
            }
        }
        original.fields().keySet().stream()
                .filter(name -> !modified.fields().containsKey(name))
                .forEach(name -> patch.put(name, null));
        return new JsonValue(patch);
    }

    /** Removes what the manifest dropped, and sets what any of the object's possible states has differently. */
    static JsonValue threeWay(JsonValue original, JsonValue modified, List<JsonValue> states) {
        JsonValue removals = keep(twoWay(original, modified), value -> !value.isPresent());
        return states.stream()
                .map(state -> JsonValues.withoutNullFields(keep(twoWay(state, modified), JsonValue::isPresent)))
                .reduce(removals, JsonValues::overlay);
    }

    /** Filters the leaves of a patch. An empty object is a leaf, but one that the filter empties goes too. */
    private static JsonValue keep(JsonValue patch, Predicate<JsonValue> wanted) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        for (String name : patch.fields().keySet()) {
            JsonValue field = patch.at(name);
            if (!field.fields().isEmpty()) {
                putUnlessEmpty(kept, name, keep(field, wanted));
            } else if (wanted.test(field)) {
                kept.put(name, field.value());
            }
        }
        return new JsonValue(kept);
    }

    private static void putUnlessEmpty(Map<String, @Nullable Object> patch, String name, JsonValue object) {
        if (!object.fields().isEmpty()) {
            patch.put(name, object.value());
        }
    }
}
