package dev.pintle.release.internal.diff;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The fields that differ between two objects. A null counts as no field. */
public final class JsonDiff {
    /** One field. Its path has keys as strings and list indexes as integers; a removed item has its old index. */
    public record Edit(List<Object> path, JsonValue before, JsonValue after) {}

    private final List<Object> path = new ArrayList<>();
    private final List<Edit> edits = new ArrayList<>();

    private JsonDiff() {}

    static List<Edit> between(JsonValue before, JsonValue after) {
        JsonDiff diff = new JsonDiff();
        diff.compare(before, after);
        return diff.edits;
    }

    private void compare(JsonValue before, JsonValue after) {
        if (before.value() instanceof Map && after.value() instanceof Map) {
            Set<String> names = new TreeSet<>(before.fields().keySet());
            names.addAll(after.fields().keySet());
            names.forEach(name -> compareAt(name, before.at(name), after.at(name)));
        } else if (before.value() instanceof List && after.value() instanceof List) {
            compareItems(before.items(), after.items());
        } else if (!before.equals(after)) {
            edits.add(new Edit(List.copyOf(path), before, after));
        }
    }

    /** Items are paired by position, apart from an end that both lists share, so that one insertion is one edit. */
    private void compareItems(List<JsonValue> before, List<JsonValue> after) {
        int left = before.size();
        int right = after.size();
        while (left > 0 && right > 0 && before.get(left - 1).equals(after.get(right - 1))) {
            left--;
            right--;
        }
        for (int i = 0; i < Math.max(left, right); i++) {
            compareAt(i, i < left ? before.get(i) : JsonValue.MISSING, i < right ? after.get(i) : JsonValue.MISSING);
        }
    }

    private void compareAt(Object step, JsonValue before, JsonValue after) {
        path.add(step);
        compare(before, after);
        path.remove(path.size() - 1);
    }
}
