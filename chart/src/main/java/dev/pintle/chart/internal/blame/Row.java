package dev.pintle.chart.internal.blame;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
        Matcher parts = PARTS.matcher(text);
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
