package dev.pintle.cli.output;

import java.util.ArrayList;
import java.util.List;

/** Fits text from a chart or a cluster for a terminal. */
public final class TerminalText {
    private TerminalText() {}

    /** The text without colours and control characters, so that it cannot steer the terminal. */
    public static String harmless(String text) {
        return text.replaceAll("\033\\[[\\d;]*m", "").replaceAll("\\p{Cc}", " ");
    }

    /** As {@link #harmless}, but it keeps line breaks and tabs. */
    public static String harmlessLines(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\t\n]]", " ");
    }

    /** The text or, if it is longer, its start up to the end of a word or an item. */
    public static String shortened(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int gap = Math.max(text.lastIndexOf(' ', most), text.lastIndexOf(',', most));
        return text.substring(0, gap > most / 2 ? gap : text.offsetByCodePoints(most, -1)) + " ...";
    }

    /** Rows that are broken between words, and of which all but the first are indented. A word that is wider stands alone. */
    static List<String> wrapped(String text, int width, int indent) {
        List<String> rows = new ArrayList<>();
        String rest = text;
        while (rest.length() > width) {
            int before = rest.lastIndexOf(' ', width);
            int gap = before > indent ? before : rest.indexOf(' ', width);
            if (gap < 0) {
                break;
            }
            rows.add(rest.substring(0, gap));
            rest = " ".repeat(indent) + rest.substring(gap + 1).stripLeading();
        }
        rows.add(rest);
        return rows;
    }
}
