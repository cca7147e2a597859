package dev.pintle.release.internal.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds where two long texts can be cut: at the rarest lines that they share, as far as those keep their order. */
final class DiffAnchors {
    /** A position in each text. */
    record Cut(int left, int right) {}

    private record Chain(Cut last, @Nullable Chain earlier) {}

    private DiffAnchors() {}

    /** In ascending order on both sides. Empty if the texts share no line. */
    static List<Cut> between(List<LineDiff.Line> left, List<LineDiff.Line> right) {
        Map<Integer, List<Integer>> inRight = positions(right);
        TreeMap<Integer, List<Cut>> byFrequency = new TreeMap<>();
        positions(left).forEach((symbol, here) -> {
            List<Integer> there = inRight.getOrDefault(symbol, List.of());
            for (int i = 0; i < Math.min(here.size(), there.size()); i++) {
                byFrequency
                        .computeIfAbsent(here.size() + there.size(), frequency -> new ArrayList<>())
                        .add(new Cut(here.get(i), there.get(i)));
            }
        });
        return byFrequency.isEmpty()
                ? List.of()
                : longestAscending(byFrequency.firstEntry().getValue());
    }

    private static Map<Integer, List<Integer>> positions(List<LineDiff.Line> lines) {
        Map<Integer, List<Integer>> positions = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            positions
                    .computeIfAbsent(lines.get(i).symbol(), symbol -> new ArrayList<>())
                    .add(i);
        }
        return positions;
    }

    /** Patience sorting: for each length, keeps the chain that ends soonest on the right. */
    private static List<Cut> longestAscending(List<Cut> cuts) {
        TreeMap<Integer, Chain> byEnd = new TreeMap<>();
        cuts.sort(Comparator.comparingInt(Cut::left));
        for (Cut cut : cuts) {
            Map.Entry<Integer, Chain> shorter = byEnd.lowerEntry(cut.right());
            byEnd.tailMap(cut.right(), false).pollFirstEntry();
            byEnd.put(cut.right(), new Chain(cut, shorter == null ? null : shorter.getValue()));
        }
        List<Cut> longest = new ArrayList<>();
        for (Chain chain = byEnd.lastEntry().getValue(); chain != null; chain = chain.earlier()) {
            longest.add(chain.last());
        }
        Collections.reverse(longest);
        return longest;
    }
}
