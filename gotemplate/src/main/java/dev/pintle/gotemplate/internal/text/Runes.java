package dev.pintle.gotemplate.internal.text;

import java.util.Locale;

/** Go's classes of characters, where Java's differ. */
public final class Runes {
    private Runes() {}

    public static boolean isValid(long rune) {
        return rune >= 0 && rune <= Character.MAX_CODE_POINT && (rune < 0xD800 || rune > 0xDFFF);
    }

    public static boolean isSpace(int rune) {
        return (rune >= '\t' && rune <= '\r') || rune == 0x85 || Character.isSpaceChar(rune);
    }

    public static boolean isUpper(int rune) {
        return Character.getType(rune) == Character.UPPERCASE_LETTER;
    }

    public static boolean isLower(int rune) {
        return Character.getType(rune) == Character.LOWERCASE_LETTER;
    }

    public static boolean isAsciiDigit(int rune) {
        return rune >= '0' && rune <= '9';
    }

    public static boolean isAsciiLetter(int rune) {
        return (rune >= 'a' && rune <= 'z') || (rune >= 'A' && rune <= 'Z');
    }

    /** An ASCII letter or digit, an underscore or a dash. */
    public static boolean isNameChar(int rune) {
        return isAsciiLetter(rune) || isAsciiDigit(rune) || rune == '_' || rune == '-';
    }

    /** The value of an ASCII digit or letter in the radix, or -1. */
    public static int digit(int rune, int radix) {
        return rune < 0x80 ? Character.digit(rune, radix) : -1;
    }

    public static boolean isNumber(int rune) {
        return switch (Character.getType(rune)) {
            case Character.DECIMAL_DIGIT_NUMBER, Character.LETTER_NUMBER, Character.OTHER_NUMBER -> true;
            default -> false;
        };
    }

    public static boolean isPunctuation(int rune) {
        return switch (Character.getType(rune)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> false;
        };
    }

    /** Letters, marks, numbers, punctuation, symbols and the ASCII space. */
    public static boolean isPrintable(int rune) {
        return switch (Character.getType(rune)) {
            case Character.UNASSIGNED,
                    Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            case Character.SPACE_SEPARATOR -> rune == ' ';
            default -> true;
        };
    }

    /** Lower-case hexadecimal, padded with zeros. */
    public static String hex(long value, int width) {
        String digits = Long.toHexString(value);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    public static String upperHex(long value, int width) {
        return hex(value, width).toUpperCase(Locale.ROOT);
    }

    /** As {@code U+0041 'A'}. */
    public static String describe(int rune) {
        return "U+" + upperHex(rune, 4) + (isPrintable(rune) ? " '" + GoString.ofRune(rune) + "'" : "");
    }
}
