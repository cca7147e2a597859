package dev.pintle.release.internal.patch;

import dev.pintle.release.internal.patch.ObjectPatch.ListPatch;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Patches a merged list of plain values, such as finalizers. */
final class ScalarList {
    private ScalarList() {}

    static ListPatch patch(ThreeWay list) {
        List<JsonValue> wanted = list.modified().items();
        List<JsonValue> live = list.live().items();
        List<JsonValue> dropped = sorted(minus(list.original().items(), wanted)).stream()
                .distinct()
                .toList();
        // Helm has sorted the live list by the time that it compares the order.
        boolean differs = !live.isEmpty() && !JsonValues.same(JsonValues.listOf(sorted(live)), list.modified());
        return new ListPatch(minus(wanted, live), dropped, differs || !dropped.isEmpty() ? wanted : List.of());
    }

    /** Each of {@code others} cancels one equal item. */
    private static List<JsonValue> minus(List<JsonValue> items, List<JsonValue> others) {
        Map<String, Integer> unmatched = new HashMap<>();
        others.forEach(other -> unmatched.merge(JsonValues.text(other), 1, Integer::sum));
        List<JsonValue> rest = new ArrayList<>();
        for (JsonValue item : items) {
            if (unmatched.merge(JsonValues.text(item), -1, Integer::sum) < 0) {
                rest.add(item);
            }
        }
        return rest;
    }

    private static List<JsonValue> sorted(List<JsonValue> items) {
        return items.stream().sorted(Comparator.comparing(JsonValues::text)).toList();
    }
}
