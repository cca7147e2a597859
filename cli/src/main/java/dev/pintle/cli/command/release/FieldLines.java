package dev.pintle.cli.command.release;

import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.TerminalText;
import dev.pintle.release.Difference;
import dev.pintle.release.ReleasePlan.FieldChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines that show the changed fields of one object in a plan. What is too long for a glance is left to {@code -o json}. */
final class FieldLines {
    private static final int MOST_LINES = 60;
    private static final int LONGEST_VALUE = 300;
    private static final int CONTEXT = 2;

    /** Text that would be taken for something else without its quotes. */
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("(?s)|true|false|null|[-+]?[\\d.]+|[\\s({\\[\"].*|.*\\s|.*[\\p{Cc}→].*");

    private FieldLines() {}

    static List<PlanText.Line> of(List<FieldChange> fields) {
        List<PlanText.Line> lines = new ArrayList<>();
        for (FieldChange field : fields) {
            if (field.lines().stream().allMatch(line -> line.mark() == Difference.Mark.KEPT)) {
                lines.add(new PlanText.Line(
                        field.path() + ": "
                                + (field.lines().isEmpty() ? beforeAndAfter(field) : "only its line ends change"),
                        null));
            } else {
                lines.add(new PlanText.Line(field.path() + ":", null));
                lines.addAll(changedLines(field.lines()));
            }
        }
        return lines.size() <= MOST_LINES
                ? lines
                : Stream.concat(
                                lines.stream().limit(MOST_LINES),
                                Stream.of(new PlanText.Line(
                                        "and " + (lines.size() - MOST_LINES) + " more lines, which -o json has", null)))
                        .toList();
    }

    private static String beforeAndAfter(FieldChange field) {
        return shown(field.before()) + " → " + shown(field.after());
    }

    private static String shown(@Nullable Object value) {
        if (value == null) {
            return "(none)";
        }
        return TerminalText.shortened(
                value instanceof String text && !NEEDS_QUOTES.matcher(text).matches() ? text : Formats.json(value),
                LONGEST_VALUE);
    }

    private static List<PlanText.Line> changedLines(List<Difference.Line> all) {
        BitSet shown = new BitSet();
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).mark() != Difference.Mark.KEPT) {
                shown.set(Math.max(0, i - CONTEXT), Math.min(all.size(), i + CONTEXT + 1));
            }
        }
        List<PlanText.Line> lines = new ArrayList<>();
        shown.stream().forEach(i -> {
            if (i > 0 && !shown.get(i - 1)) {
                lines.add(new PlanText.Line("    ...", null));
            }
            String text = TerminalText.shortened(all.get(i).text(), LONGEST_VALUE);
            lines.add(
                    switch (all.get(i).mark()) {
                        case KEPT -> new PlanText.Line(("    " + text).stripTrailing(), null);
                        case REMOVED -> new PlanText.Line("  - " + text, PlanAction.DELETE);
                        case ADDED -> new PlanText.Line("  + " + text, PlanAction.CREATE);
                    });
        });
        return lines;
    }
}
