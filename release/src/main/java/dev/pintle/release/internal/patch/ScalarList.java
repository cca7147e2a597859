package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Patches a merged list of plain values, such as finalizers. */
final class ScalarList {
    private ScalarList() {}

    static ListPatch patch(Versions list) {
        List<Tree> wanted = list.modified().items();
        List<Tree> live = list.live().items();
        List<Tree> dropped = sorted(minus(list.original().items(), wanted)).stream()
                .distinct()
                .toList();
        // Helm has sorted the live list by the time that it compares the order.
        boolean differs = !live.isEmpty() && !Values.same(Values.listOf(sorted(live)), list.modified());
        return new ListPatch(minus(wanted, live), dropped, differs || !dropped.isEmpty() ? wanted : List.of());
    }

    /** Each of {@code others} cancels one equal item. */
    private static List<Tree> minus(List<Tree> items, List<Tree> others) {
        Map<String, Integer> unmatched = new HashMap<>();
        others.forEach(other -> unmatched.merge(Values.text(other), 1, Integer::sum));
        List<Tree> rest = new ArrayList<>();
        for (Tree item : items) {
            if (unmatched.merge(Values.text(item), -1, Integer::sum) < 0) {
                rest.add(item);
            }
        }
        return rest;
    }

    private static List<Tree> sorted(List<Tree> items) {
        return items.stream().sorted(Comparator.comparing(Values::text)).toList();
    }
}
