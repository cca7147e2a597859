package dev.pintle.gotemplate.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Go's strings, which are bytes that usually hold UTF-8.
 *
 * <p>Inside the engine a Go string is a {@link String} with one char, 0 to 255, per byte. Length, slicing, order and
 * binary content are then Go's, and the JVM stores it at one byte per char. Text from outside enters through {@link
 * #of(String)} and leaves through {@link #text}. Java's own {@code strip} and {@code toLowerCase} would misread the
 * bytes as Latin-1, so use the methods here.
 */
public final class GoString {
    /** What a byte that is not valid UTF-8 reads as. */
    public static final int REPLACEMENT = 0xFFFD;

    private static final int QUICK_SEARCH = 1 << 27;

    private GoString() {}

    public static String of(String text) {
        return isAscii(text) ? text : of(text.getBytes(UTF_8));
    }

    public static String of(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    public static String ofRune(int rune) {
        return appendRune(new StringBuilder(4), rune).toString();
    }

    public static String ofRunes(int[] runes) {
        StringBuilder out = new StringBuilder(runes.length);
        for (int i = 0; i < runes.length; i++) {
            checkpointAt(i);
            appendRune(out, runes[i]);
        }
        return out.toString();
    }

    public static String text(String string) {
        return isAscii(string) ? string : new String(bytes(string), UTF_8);
    }

    public static byte[] bytes(String string) {
        return string.getBytes(ISO_8859_1);
    }

    public static boolean isAscii(String string) {
        for (int i = 0; i < string.length(); i++) {
            if (string.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    public static boolean isValid(String string) {
        for (int i = 0; i < string.length(); i += widthAt(string, i)) {
            if (isInvalidAt(string, i)) {
                return false;
            }
        }
        return true;
    }

    public static boolean isInvalidAt(String string, int index) {
        return string.charAt(index) >= 0x80 && widthAt(string, index) == 1;
    }

    /** The number of bytes in the rune that starts here: 1 for an invalid one. */
    public static int widthAt(String string, int index) {
        checkpointAt(index);
        char lead = string.charAt(index);
        if (lead < 0xC2 || lead > 0xF4) {
            return 1;
        }
        int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (index + width > string.length()) {
            return 1;
        }
        // The second byte's range rules out overlong forms, surrogates and anything past U+10FFFF.
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        char second = string.charAt(index + 1);
        boolean valid = second >= lowest && second <= highest;
        for (int i = 2; i < width; i++) {
            valid &= isContinuation(string.charAt(index + i));
        }
        return valid ? width : 1;
    }

    /** For a loop over a long text. Four indexes in a row count, since a rune may be that wide. */
    public static void checkpointAt(int index) {
        if ((index & 0xFFFC) == 0xFFFC) {
            Budget.checkpoint();
        }
    }

    /** As {@link String#indexOf(String, int)}, whose time may be the product of both lengths, with no way to stop it. */
    public static int indexOf(String string, String part, int from) {
        if ((long) string.length() * part.length() < QUICK_SEARCH) {
            return string.indexOf(part, from);
        }
        int start = string.indexOf(part.charAt(0), from);
        while (start >= 0 && !string.startsWith(part, start)) {
            Budget.checkpoint();
            start = string.indexOf(part.charAt(0), start + 1);
        }
        return start;
    }

    public static int runeAt(String string, int index) {
        char lead = string.charAt(index);
        if (lead < 0x80) {
            return lead;
        }
        int width = widthAt(string, index);
        if (width == 1) {
            return REPLACEMENT;
        }
        int rune = lead & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            rune = (rune << 6) | (string.charAt(index + i) & 0x3F);
        }
        return rune;
    }

    public static boolean isContinuation(char b) {
        return (b & 0xC0) == 0x80;
    }

    public static int runeCount(String string) {
        int count = 0;
        for (int i = 0; i < string.length(); i += widthAt(string, i)) {
            count++;
        }
        return count;
    }

    public static int[] runes(String string) {
        // With the text that most callers make from them.
        Memory.need((double) string.length() * (Integer.BYTES + 2));
        int[] runes = new int[runeCount(string)];
        for (int i = 0, n = 0; i < string.length(); i += widthAt(string, i)) {
            runes[n++] = runeAt(string, i);
        }
        return runes;
    }

    public static StringBuilder appendRune(StringBuilder out, int rune) {
        if (rune >= 0 && rune < 0x80) {
            return out.append((char) rune);
        }
        return out.append(of(Character.toString(Runes.isValid(rune) ? rune : REPLACEMENT)));
    }

    /** Maps each rune; invalid bytes become U+FFFD. */
    public static String map(String string, IntUnaryOperator mapping) {
        StringBuilder out = new StringBuilder(string.length());
        for (int i = 0; i < string.length(); i += widthAt(string, i)) {
            appendRune(out, mapping.applyAsInt(runeAt(string, i)));
            checkGrowthAt(i, out);
        }
        return out.toString();
    }

    /** For a loop that makes a longer text from a long one. */
    public static void checkGrowthAt(int index, StringBuilder out) {
        if ((index & 0xFFC) == 0xFFC) {
            Budget.checkBytes(out.length());
        }
    }

    public static String toValid(String string) {
        return isAscii(string) ? string : map(string, rune -> rune);
    }

    public static String upper(String string) {
        return isAscii(string) ? string.toUpperCase(Locale.ROOT) : map(string, Character::toUpperCase);
    }

    public static String lower(String string) {
        return isAscii(string) ? string.toLowerCase(Locale.ROOT) : map(string, Character::toLowerCase);
    }

    public static String trimSpace(String string) {
        return trim(string, Runes::isSpace);
    }

    public static String trim(String string, IntPredicate unwanted) {
        return trimEnd(trimStart(string, unwanted), unwanted);
    }

    public static String trimStart(String string, IntPredicate unwanted) {
        int start = 0;
        while (start < string.length() && unwanted.test(runeAt(string, start))) {
            start += widthAt(string, start);
        }
        return string.substring(start);
    }

    public static String trimEnd(String string, IntPredicate unwanted) {
        int end = string.length();
        while (end > 0 && unwanted.test(runeAt(string, startOfRuneBefore(string, end)))) {
            end = startOfRuneBefore(string, end);
        }
        return string.substring(0, end);
    }

    private static int startOfRuneBefore(String string, int end) {
        int start = end - 1;
        while (start > 0 && end - start < 4 && isContinuation(string.charAt(start))) {
            start--;
        }
        return start + widthAt(string, start) == end ? start : end - 1;
    }

    /** The number of spaces at the start. */
    public static int indentOf(String text) {
        int count = 0;
        while (count < text.length() && text.charAt(count) == ' ') {
            count++;
        }
        return count;
    }

    public static String trimPrefix(String string, String prefix) {
        return string.startsWith(prefix) ? string.substring(prefix.length()) : string;
    }

    public static String trimSuffix(String string, String suffix) {
        return string.endsWith(suffix) ? string.substring(0, string.length() - suffix.length()) : string;
    }

    public static List<String> split(String string, String separator) {
        return split(string, separator, -1);
    }

    /** At most {@code limit} parts, or all if it is negative. An empty separator splits between runes. */
    public static List<String> split(String string, String separator, long limit) {
        List<String> parts = new ArrayList<>();
        if (limit == 0 || (separator.isEmpty() && string.isEmpty())) {
            return parts;
        }
        int start = 0;
        while (parts.size() + 1L != limit) {
            int end = separator.isEmpty() ? start + widthAt(string, start) : indexOf(string, separator, start);
            if (end < 0 || end == string.length()) {
                break;
            }
            parts.add(string.substring(start, end));
            Budget.checkGrowth(parts);
            start = end + separator.length();
        }
        parts.add(string.substring(start));
        return parts;
    }
}
