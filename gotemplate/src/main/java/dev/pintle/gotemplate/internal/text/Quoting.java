package dev.pintle.gotemplate.internal.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Go's string and character literals, in both directions. */
public final class Quoting {
    private static final String CONTROLS = "\007\b\f\n\r\t\013";
    private static final String CONTROL_LETTERS = "abfnrtv";

    private Quoting() {}

    public static String quote(String string) {
        return quote(string, '"', false);
    }

    public static String quote(String string, char mark, boolean asciiOnly) {
        StringBuilder out = new StringBuilder(string.length() + 2).append(mark);
        for (int i = 0; i < string.length(); i += GoString.widthAt(string, i)) {
            GoString.checkGrowthAt(i, out);
            char b = string.charAt(i);
            if (b == mark || b == '\\') {
                out.append('\\').append(b);
            } else if (b >= ' ' && b < 0x7F) {
                out.append(b);
            } else if (CONTROLS.indexOf(b) >= 0) {
                out.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(b)));
            } else if (GoString.widthAt(string, i) == 1) {
                out.append("\\x").append(Runes.hex(b, 2));
            } else {
                appendWide(out, GoString.runeAt(string, i), asciiOnly);
            }
        }
        return out.append(mark).toString();
    }

    private static void appendWide(StringBuilder out, int rune, boolean asciiOnly) {
        if (!asciiOnly && Runes.isPrintable(rune)) {
            GoString.appendRune(out, rune);
        } else {
            out.append(rune < 0x10000 ? "\\u" + Runes.hex(rune, 4) : "\\U" + Runes.hex(rune, 8));
        }
    }

    public static boolean canBackquote(String string) {
        return GoString.isValid(string)
                && Arrays.stream(GoString.runes(string))
                        .noneMatch(
                                rune -> (rune < ' ' && rune != '\t') || rune == '`' || rune == 0x7F || rune == 0xFEFF);
    }

    /** The value of a literal in any of Go's three kinds of quotes, or null if an escape is malformed. */
    public static @Nullable String unquote(String literal) {
        char mark = literal.charAt(0);
        String body = literal.substring(1, literal.length() - 1);
        if (mark == '`') {
            return body.replace("\r", "");
        }
        body = GoString.toValid(body);
        if (body.indexOf('\\') < 0) {
            return body;
        }
        StringBuilder out = new StringBuilder(body.length());
        int i = 0;
        while (i >= 0 && i < body.length()) {
            char b = body.charAt(i++);
            if (b == '\\') {
                i = unescape(body, i, mark, out);
            } else {
                out.append(b);
            }
        }
        return i < 0 ? null : out.toString();
    }

    /** Returns the index after the escape, or -1. */
    private static int unescape(String body, int index, char mark, StringBuilder out) {
        char letter = body.charAt(index);
        int control = CONTROL_LETTERS.indexOf(letter);
        if (control >= 0 || letter == '\\' || letter == mark) {
            out.append(control >= 0 ? CONTROLS.charAt(control) : letter);
            return index + 1;
        }
        boolean octal = "xuU".indexOf(letter) < 0;
        int start = octal ? index : index + 1;
        int end = start + (octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
        long value = Numbers.digits(body, start, end, octal ? 8 : 16);
        boolean singleByte = octal || letter == 'x';
        if (!Runes.isValid(value) || (singleByte && value > 0xFF)) {
            return -1;
        }
        // In a character literal '\xe9' is the rune U+00E9; in a string it is one byte.
        if (singleByte && mark == '"') {
            out.append((char) value);
        } else {
            GoString.appendRune(out, (int) value);
        }
        return end;
    }
}
