package dev.pintle.testbed.twins;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says briefly how two long lists of lines differ. */
public final class Difference {
    private static final int MOST_LINES = 12;
    private static final int MOST_CHARS = 400;

    private Difference() {}

    public static Optional<String> between(List<String> helms, List<String> candidates) {
        if (helms.equals(candidates)) {
            return Optional.empty();
        }
        String unmatched = Stream.concat(only("Helm:      ", helms, candidates), only("candidate: ", candidates, helms))
                .collect(Collectors.joining("\n"));
        return Optional.of(unmatched.isEmpty() ? firstOutOfOrder(helms, candidates) : unmatched);
    }

    private static Stream<String> only(String label, List<String> lines, List<String> others) {
        Set<String> shared = new HashSet<>(others);
        return lines.stream()
                .filter(line -> !shared.contains(line))
                .limit(MOST_LINES)
                .map(line -> label + line.substring(0, Math.min(line.length(), MOST_CHARS)));
    }

    private static String firstOutOfOrder(List<String> helms, List<String> candidates) {
        int common = Math.min(helms.size(), candidates.size());
        int at = IntStream.range(0, common)
                .filter(i -> !helms.get(i).equals(candidates.get(i)))
                .findFirst()
                .orElse(common);
        return "the same lines, in another order or number, from line " + (at + 1) + "\nHelm:      " + line(helms, at)
                + "\ncandidate: " + line(candidates, at);
    }

    private static String line(List<String> lines, int index) {
        return index < lines.size() ? lines.get(index) : "(the end)";
    }
}
