package dev.pintle.testing;

import dev.pintle.chart.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One place where an assertion does not hold. A text that does not apply is empty.
 *
 * @param index among the test's {@code asserts}
 * @param assertion as it is shown, such as {@code NOT `equal`}
 * @param location in the suite
 * @param problem such as {@code Expected to equal}, or a sentence that starts with {@code Error:}
 * @param diff of the expected and the actual, in the unified format
 * @param templateLine what wrote the actual value or, if there is none, the field around its place
 */
public record AssertionFailure(
        int index,
        String assertion,
        Location location,
        String template,
        OptionalInt documentIndex,
        String path,
        String problem,
        String expected,
        String actual,
        String diff,
        Optional<TemplateLine> templateLine) {
    /** Longer values are shown by their diff alone. */
    private static final int MOST_LINES_BESIDE_A_DIFF = 20;

    /**
     * A line of a template.
     *
     * @param calls the {@code include}, {@code tpl} and {@code template} calls that led there, innermost first
     */
    public record TemplateLine(Location location, String text, List<Location> calls) {
        public TemplateLine {
            calls = List.copyOf(calls);
        }
    }

    /** All of it as lines to print, under helm-unittest's labels. */
    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of("- asserts[" + index + "] " + assertion + " fail"));
        addField(lines, "At", location.withoutColumn());
        addField(lines, "Template", template);
        documentIndex.ifPresent(number -> addField(lines, "DocumentIndex", String.valueOf(number)));
        addField(lines, "Path", path);
        if (!diff.isEmpty() && expected.lines().count() + actual.lines().count() > MOST_LINES_BESIDE_A_DIFF) {
            addBlock(lines, problem, diff);
        } else {
            if (expected.isEmpty()) {
                problem.lines().forEach(line -> lines.add("\t" + line));
            }
            addBlock(lines, problem, expected);
            addBlock(lines, "Actual", actual);
            addBlock(lines, "Diff", diff);
        }
        templateLine.ifPresent(line -> {
            addField(lines, "Written by", line.location().withoutColumn());
            lines.add("\t\t" + line.text().strip());
            line.calls().forEach(call -> addField(lines, "Called from", call.withoutColumn()));
        });
        return String.join("\n", lines);
    }

    private static void addField(List<String> lines, String label, String value) {
        if (!value.isEmpty()) {
            lines.add("\t" + label + ":\t" + value);
        }
    }

    private static void addBlock(List<String> lines, String label, String text) {
        if (!text.isEmpty()) {
            lines.add("\t" + label + ":");
            text.lines().forEach(line -> lines.add("\t\t" + line));
        }
    }
}
