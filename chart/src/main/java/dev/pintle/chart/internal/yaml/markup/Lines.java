package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.read.Comment;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import java.util.ArrayList;
import java.util.List;

/** A text by line and column, as {@link Cursor} counts them. */
final class Lines {
    private final List<String> lines = new ArrayList<>();

    Lines(String text) {
        Cursor in = new Cursor(text);
        do {
            lines.add(in.takeLine());
        } while (!in.takeBreak().isEmpty());
    }

    char firstCharOf(YamlToken token) {
        return lines.get(token.line()).charAt(token.column());
    }

    /** Whether the line is empty and ends with a line break. */
    boolean isEmpty(int line) {
        return line >= 0 && line < lines.size() - 1 && isBlank(lines.get(line));
    }

    boolean hasTextBefore(Comment comment) {
        return !isBlank(lines.get(comment.line()).substring(0, comment.column()));
    }

    int lastLineLength() {
        return lines.get(lines.size() - 1).length();
    }

    private static boolean isBlank(String text) {
        return text.chars().allMatch(b -> b == ' ' || b == '\t');
    }
}
