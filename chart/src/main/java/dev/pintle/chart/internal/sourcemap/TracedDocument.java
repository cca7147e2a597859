package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.SecretMasking;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One YAML document of a file's traced output, found by its {@code ---} lines since it may not parse.
 *
 * @param before how many lines of the output come before it
 * @param followsSecret whether a Secret comes before it in the output
 */
record TracedDocument(List<TracedLine> lines, int before, boolean followsSecret) {
    private static final int CONTEXT = 2;

    /** The document that holds the output's line at this index, counted from 0. */
    static TracedDocument around(List<TracedLine> output, int index) {
        int from = index;
        while (from > 0 && !output.get(from).text().startsWith("---")) {
            from--;
        }
        int to = index + 1;
        while (to < output.size() && !output.get(to).text().startsWith("---")) {
            to++;
        }
        return new TracedDocument(
                output.subList(from, to),
                from,
                output.subList(0, from).stream()
                        .map(TracedLine::text)
                        .anyMatch(SecretMasking.SECRET_KIND.asPredicate()));
    }

    /** The text of each line, in a list that the caller may change. */
    List<String> texts() {
        return lines.stream().map(TracedLine::text).collect(Collectors.toCollection(ArrayList::new));
    }

    /** The line at this index, or else the nearest that is not blank, looking up first. */
    OptionalInt visibleNear(int index) {
        return IntStream.concat(IntStream.iterate(index, i -> i >= 0, i -> i - 1), IntStream.range(index, lines.size()))
                .filter(i -> !lines.get(i).pieces().isEmpty())
                .findFirst();
    }

    Diagnosis.Excerpt excerpt(int marked, int alsoShown) {
        List<String> masked = SecretMasking.of(texts(), followsSecret);
        SortedMap<Integer, String> shown = new TreeMap<>();
        int last = visibleNear(lines.size() - 1).orElse(0);
        IntStream.rangeClosed(0, last)
                .filter(i -> Math.abs(i - marked) <= CONTEXT || Math.abs(i - alsoShown) <= 1)
                .forEach(i -> shown.put(before + i + 1, masked.get(i)));
        return new Diagnosis.Excerpt(shown, before + marked + 1);
    }
}
