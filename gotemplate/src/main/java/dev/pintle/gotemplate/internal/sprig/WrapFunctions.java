package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;

/** Abbreviating and wrapping. Sprig works on bytes here, so some of these garble text that is not ASCII, as Helm does. */
final class WrapFunctions {
    private static final String ELLIPSIS = "...";

    private WrapFunctions() {}

    static void register(FunctionTable table) {
        table.pure("abbrev", INT, STRING, (width, text) -> abbreviate(0, width, text));
        table.pure("abbrevboth", INT, INT, STRING, WrapFunctions::abbreviate);
        table.pure("initials", STRING, WrapFunctions::initials);
        table.pure("nospace", STRING, WrapFunctions::withoutSpace);
        table.pure("wrap", INT, STRING, (width, text) -> wrap(width, "\n", text, false));
        table.pure(
                "wrapWith",
                INT,
                STRING,
                STRING,
                (width, separator, text) -> wrap(width, separator.isEmpty() ? "\n" : separator, text, true));
    }

    private static String abbreviate(long from, long width, String text) {
        if (width < (from > 0 ? 7 : 4) || text.length() <= width) {
            return text;
        }
        int room = (int) width - ELLIPSIS.length();
        long start = Math.min(from, text.length() - room);
        return start <= 4
                ? text.substring(0, room) + ELLIPSIS
                : ELLIPSIS + abbreviate(0, room, text.substring((int) start));
    }

    private static String initials(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (!Runes.isSpace(text.charAt(i)) && (i == 0 || Runes.isSpace(text.charAt(i - 1)))) {
                GoString.appendRune(out, text.charAt(i));
            }
        }
        return out.toString();
    }

    private static String withoutSpace(String text) {
        Memory.need(3.0 * Integer.BYTES * text.length());
        int[] kept = text.chars().filter(b -> !Runes.isSpace(b)).toArray();
        return kept.length == text.length() ? text : GoString.ofRunes(kept);
    }

    /** A line that outgrows the width is cut at its last space. One that has none is cut where it is, or runs on. */
    private static String wrap(long wanted, String separator, String text, boolean breaksWords) {
        long width = Math.max(1, wanted);
        StringBuilder out = new StringBuilder();
        int lineStart = 0;
        int lastSpace = -1;
        for (int i = 0; i < text.length(); i++) {
            lastSpace = text.charAt(i) == ' ' ? i : lastSpace;
            if (lastSpace == lineStart && text.length() - lineStart > width) {
                // Only the last line keeps the spaces at its start.
                lineStart++;
            } else if (i - lineStart >= width && (lastSpace > lineStart || breaksWords)) {
                int cut = lastSpace > lineStart ? lastSpace : i;
                Budget.checkBytes(
                        out.append(text, lineStart, cut).append(separator).length());
                lineStart = Math.max(cut, lastSpace + 1);
            }
        }
        return out.append(text, lineStart, text.length()).toString();
    }
}
