package dev.pintle.chart.internal.blame;

import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts the writes of one running template into lines. */
final class Output {
    final Deque<Site> invocations = new ArrayDeque<>();
    /** What {@code include} and {@code tpl} have returned since the last action that printed. */
    final List<Line> unclaimed = new ArrayList<>();

    private final List<Line> lines = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Piece> pieces = new ArrayList<>();
    private @Nullable Line inner;

    void add(Write write) {
        Map<String, Deque<Line>> originals = write.isAction() ? claim() : Map.of();
        int offset = 0;
        for (String part : GoString.split(write.text(), "\n")) {
            if (offset > 0) {
                endLine();
            }
            if (!part.isBlank()) {
                // Functions on the way mostly change the indentation alone, so a line is known by the rest.
                Deque<Line> same = originals.get(part.strip());
                Line original = same == null ? null : same.poll();
                inner = pieces.isEmpty() ? original : null;
                pieces.add(new Piece(write, offset, part, text.length()));
            }
            text.append(part);
            offset += part.length() + 1;
        }
    }

    List<Line> finish() {
        endLine();
        return lines;
    }

    private Map<String, Deque<Line>> claim() {
        Map<String, Deque<Line>> byText = new HashMap<>();
        unclaimed.forEach(line -> byText.computeIfAbsent(line.text().strip(), key -> new ArrayDeque<>(1))
                .add(line));
        unclaimed.clear();
        return byText;
    }

    private void endLine() {
        lines.add(new Line(text.toString(), List.copyOf(pieces), inner));
        text.setLength(0);
        pieces.clear();
        inner = null;
    }
}
