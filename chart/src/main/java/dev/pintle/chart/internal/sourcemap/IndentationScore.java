package dev.pintle.chart.internal.sourcemap;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.CheckedText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Scores how unusual a document's indentation is. It needs no parser, and so also scores broken documents. */
final class IndentationScore {
    private static final int ILLEGAL = 12;
    private static final int ODD_STEP = 6;
    private static final int WIDE_STEP = 4;
    private static final int REPEATED_KEY = 5;
    private static final int EMPTY_KEY = 3;

    /** A map or list that is open at some column, under a key. */
    private record Level(int column, boolean isList, String parent, Set<String> keys) {}

    private final Deque<Level> open = new ArrayDeque<>();
    private Row last = new Row(0, "", Row.Value.SEPARATOR);
    /** Where the key or dash stands that the last value belongs to. */
    private int lastColumn;
    /** The indentation of the block of text that is being read; negative before its first line. */
    private int textColumn = -1;

    private int cost;

    private IndentationScore() {}

    static int cost(List<Row> rows, int[] indents) {
        IndentationScore score = new IndentationScore();
        for (int i = 0; i < indents.length; i++) {
            if (rows.get(i).value() != Row.Value.NO_LINE && !score.continuesValue(rows.get(i), indents[i])) {
                score.add(rows.get(i), indents[i]);
            }
        }
        return score.cost;
    }

    private boolean continuesValue(Row row, int indent) {
        if (last.value() == Row.Value.TEXT && indent > lastColumn) {
            cost += textColumn < 0 ? step(indent - lastColumn) : indent < textColumn ? ILLEGAL : 0;
            textColumn = textColumn < 0 ? indent : Math.min(indent, textColumn);
            return true;
        }
        boolean isBare = row.key().isEmpty() && row.dashes() == 0 && row.value() != Row.Value.SEPARATOR;
        if (last.value() == Row.Value.WHOLE && indent > lastColumn && row.key().isEmpty()) {
            cost += isBare ? 1 : ODD_STEP;
            return true;
        }
        return last.value() == Row.Value.UNCLOSED && (indent > lastColumn || isBare);
    }

    private void add(Row row, int indent) {
        if (row.value() == Row.Value.SEPARATOR) {
            cost += indent == 0 ? 0 : ILLEGAL;
            open.clear();
        } else {
            enter(row, indent);
        }
        last = row;
        lastColumn = row.key().isEmpty() ? indent : indent + row.dashes();
        textColumn = -1;
    }

    private void enter(Row row, int indent) {
        boolean isItem = row.dashes() > 0;
        boolean awaited = last.value() == Row.Value.BELOW;
        if (open.isEmpty()) {
            cost += indent == 0 ? 0 : WIDE_STEP;
            push(indent, isItem, "");
        } else if (awaited
                && (indent > lastColumn
                        || (indent == lastColumn && isItem && !last.key().isEmpty()))) {
            cost += step(indent - lastColumn) + KubernetesKeys.costOfOpening(last.key(), isItem);
            push(indent, isItem, last.key());
        } else {
            cost += awaited || (last.value() == Row.Value.TEXT && textColumn < 0) ? EMPTY_KEY : 0;
            cost += !isItem && row.key().isEmpty() ? ILLEGAL : 0;
            returnTo(indent, isItem);
        }
        if (!row.key().isEmpty()) {
            if (isItem) {
                push(indent + row.dashes(), false, open.element().parent());
            }
            cost += (open.element().keys().add(row.key()) ? 0 : REPEATED_KEY)
                    + KubernetesKeys.cost(open.element().parent(), row.key());
        }
    }

    private void returnTo(int indent, boolean isItem) {
        String parent = open.element().parent();
        while (!open.isEmpty()
                && (open.element().column() > indent
                        || (open.element().column() == indent && open.element().isList() && !isItem))) {
            parent = open.pop().parent();
        }
        if (open.isEmpty()
                || open.element().column() != indent
                || open.element().isList() != isItem) {
            cost += ILLEGAL;
            push(indent, isItem, parent);
        }
    }

    private void push(int column, boolean isList, String parent) {
        open.push(new Level(column, isList, parent, new HashSet<>()));
    }

    private static int step(int spaces) {
        return spaces % 2 == 1 ? ODD_STEP : spaces > 2 ? WIDE_STEP : 0;
    }

    /**
     * What a line of YAML looks like, whatever its indentation.
     *
     * @param dashes the width of the list markers that it starts with
     * @param key empty if it has none
     */
    record Row(int dashes, String key, Value value) {
        enum Value {
            /** The line is blank or a comment. */
            NO_LINE,
            SEPARATOR,
            /** The value, if there is one, is on the next lines. */
            BELOW,
            /** A block of text follows. */
            TEXT,
            /** A bracket or quote is left open. */
            UNCLOSED,
            WHOLE
        }

        private static final Pattern PARTS = Pattern.compile(
                "(?s)((?:-(?: ++|$))*+)(?:(\"[^\"]*+\"|'[^']*+'|[^\\s\"'{\\[#][^:]*+)\\s*+:(?:\\s++|$))?(?:[&!]\\S*+\\s*+)?(.*)");

        static Row of(String line) {
            String text = line.strip();
            Matcher parts = PARTS.matcher(CheckedText.of(text));
            if (text.isEmpty() || text.startsWith("#") || !parts.matches()) {
                return new Row(0, "", Value.NO_LINE);
            }
            return new Row(
                    parts.group(1).length(),
                    requireNonNullElse(parts.group(2), ""),
                    text.equals("---") ? Value.SEPARATOR : valueOf(parts.group(3)));
        }

        private static Value valueOf(String text) {
            if (text.isEmpty() || text.startsWith("#")) {
                return Value.BELOW;
            }
            int opener = "\"'[{".indexOf(text.charAt(0));
            return text.startsWith("|") || text.startsWith(">")
                    ? Value.TEXT
                    : opener >= 0 && text.indexOf("\"']}".charAt(opener), 1) < 0 ? Value.UNCLOSED : Value.WHOLE;
        }
    }
}
