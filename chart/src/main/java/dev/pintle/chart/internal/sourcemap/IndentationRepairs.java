package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.IndentationScore.Row;
import dev.pintle.chart.internal.sourcemap.RepairTrials.Repair;
import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tries other indentations for each {@link IndentSource}, starting with those that leave the most regular document. */
final class IndentationRepairs {
    private static final int MAX_SHIFT = 12;
    private static final int MAX_LINES_SCORED = 8_000_000;

    /** A move of a source's lines by some columns. With {@code keepsFirst}, its first line stays where it is. */
    private record Shift(IndentSource source, int by, boolean keepsFirst, int cost) {}

    private final TracedDocument document;
    private final int stop;
    private final RepairTrials trials;
    private final List<Row> rows;
    private final int[] indents;

    IndentationRepairs(TracedDocument document, int stop, RepairTrials trials) {
        this.document = document;
        this.stop = stop;
        this.trials = trials;
        this.rows = document.texts().stream().map(Row::of).toList();
        this.indents = document.texts().stream().mapToInt(GoString::indentOf).toArray();
    }

    /**
     * The likeliest shift that makes the document parse. One that does not also improve its score has only hidden the
     * fault, as in a block of text.
     */
    Optional<Repair> best() {
        int before = IndentationScore.cost(rows, indents);
        return IndentSource.in(document).stream()
                .sorted(Comparator.comparingInt(source -> source.distanceTo(stop)))
                .limit(MAX_LINES_SCORED / (2L * MAX_SHIFT * rows.size()))
                .flatMap(source -> shiftsOf(source, before).stream())
                .sorted(Comparator.comparingInt(Shift::cost))
                .takeWhile(shift -> !trials.isSpent())
                .filter(shift -> trials.pass(texts(shifted(shift.source(), shift.by(), shift.keepsFirst()))))
                .findFirst()
                .map(this::repair);
    }

    private List<Shift> shiftsOf(IndentSource source, int before) {
        Budget.checkInterrupt();
        List<Shift> shifts = new ArrayList<>();
        long room = Math.min(
                source.width(),
                source.lines().stream().mapToInt(line -> indents[line]).min().orElseThrow());
        for (int by = (int) -Math.min(room, MAX_SHIFT); by <= MAX_SHIFT; by++) {
            int cost = IndentationScore.cost(rows, shifted(source, by, false));
            if (cost < before) {
                shifts.add(new Shift(source, by, false, 4 * (cost + source.oddness(by)) + Math.abs(by) / 2));
            }
        }
        Piece piece = source.piece();
        if (source.isBlock()
                && piece.offset() == 0
                && piece.column() > 0
                && piece.write().indent().isEmpty()) {
            shifts.add(new Shift(
                    source,
                    piece.column(),
                    true,
                    4 * IndentationScore.cost(rows, shifted(source, piece.column(), true))));
        }
        return shifts;
    }

    private int[] shifted(IndentSource source, int by, boolean keepsFirst) {
        int[] moved = indents.clone();
        for (int line : source.lines()) {
            boolean stays = keepsFirst
                    && document.lines().get(line).layers().stream()
                            .map(TracedLine::first)
                            .anyMatch(piece -> piece.offset() == 0
                                    && piece.write()
                                            .site()
                                            .equals(source.piece().write().site()));
            moved[line] = stays ? moved[line] : Math.max(0, moved[line] + by);
        }
        return moved;
    }

    private List<String> texts(int[] moved) {
        return IntStream.range(0, moved.length)
                .mapToObj(i ->
                        " ".repeat(moved[i]) + document.lines().get(i).text().substring(indents[i]))
                .toList();
    }

    private Repair repair(Shift shift) {
        IndentSource source = shift.source();
        int line = source.lines().get(0);
        return new Repair(
                document.lines()
                        .get(line)
                        .chainTo(source.piece(), source.piece().site()),
                line,
                List.of(shift.keepsFirst() ? source.cureOfRest(shift.by()) : source.cure(shift.by())));
    }
}
