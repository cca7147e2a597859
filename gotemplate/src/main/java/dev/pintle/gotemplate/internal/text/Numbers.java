package dev.pintle.gotemplate.internal.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers by the rules of Go's {@code strconv}. Every method returns null for text that Go refuses. */
public final class Numbers {
    /** The radix that a prefix decides: {@code 0x}, {@code 0o}, {@code 0} or {@code 0b}. It also allows underscores. */
    public static final int BY_PREFIX = 0;

    private static final Pattern DECIMAL_FLOAT =
            Pattern.compile("[-+]?(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
    private static final Pattern HEX_FLOAT =
            Pattern.compile("[-+]?0[xX](?:\\p{XDigit}++\\.?+\\p{XDigit}*+|\\.\\p{XDigit}++)[pP][-+]?[0-9]++");

    private Numbers() {}

    /** The value of a short run of digits at a fixed place, or -1. */
    public static long digits(String text, int start, int end, int radix) {
        long value = 0;
        for (int i = start; i < end; i++) {
            int digit = i < text.length() ? Runes.digit(text.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            value = value * radix + digit;
        }
        return value;
    }

    public static @Nullable Long parseInt(String text, int radix) {
        boolean negative = text.startsWith("-");
        Long magnitude = parseUnsigned(negative || text.startsWith("+") ? text.substring(1) : text, radix);
        if (magnitude == null || (magnitude < 0 && !(negative && magnitude == Long.MIN_VALUE))) {
            return null;
        }
        return negative ? -magnitude : magnitude;
    }

    /** The bits of an unsigned 64-bit number. */
    public static @Nullable Long parseUnsigned(String text, int radix) {
        if (radix == BY_PREFIX) {
            return underscoresSeparateDigits(text) ? parsePrefixed(text.replace("_", "")) : null;
        }
        long value = 0;
        long highest = Long.divideUnsigned(-1, radix);
        for (int i = 0; i < text.length(); i++) {
            int digit = Runes.digit(text.charAt(i), radix);
            long next = value * radix + digit;
            if (digit < 0
                    || Long.compareUnsigned(value, highest) > 0
                    || Long.compareUnsigned(next, value * radix) < 0) {
                return null;
            }
            value = next;
        }
        return text.isEmpty() ? null : value;
    }

    private static @Nullable Long parsePrefixed(String text) {
        int radix = prefixRadix(text, 0);
        return radix == 0
                ? parseUnsigned(text, text.startsWith("0") ? 8 : 10)
                : parseUnsigned(text.substring(2), radix);
    }

    private static int prefixRadix(String text, int start) {
        if (!text.startsWith("0", start) || text.length() < start + 2) {
            return 0;
        }
        return switch (text.charAt(start + 1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 0;
        };
    }

    private static boolean underscoresSeparateDigits(String text) {
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int prefix = prefixRadix(text, start);
        int radix = Math.max(prefix, 10);
        for (int i = text.indexOf('_'); i >= 0; i = text.indexOf('_', i + 1)) {
            boolean afterDigit =
                    (prefix != 0 && i == start + 2) || (i > 0 && Runes.digit(text.charAt(i - 1), radix) >= 0);
            if (!afterDigit || digits(text, i + 1, i + 2, radix) < 0) {
                return false;
            }
        }
        return true;
    }

    /** A number too large for a float64 is refused. */
    public static @Nullable Double parseFloat(String text) {
        String plain = text.replace("_", "");
        if (isDecimalFloat(plain) || HEX_FLOAT.matcher(CheckedText.of(plain)).matches()) {
            double value = Double.parseDouble(plain);
            return Double.isInfinite(value) || !underscoresSeparateDigits(text) ? null : value;
        }
        return switch (GoString.isAscii(text) ? GoString.lower(text) : "") {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> null;
        };
    }

    public static boolean isDecimalFloat(String text) {
        return DECIMAL_FLOAT.matcher(CheckedText.of(text)).matches();
    }

    /** Go's conversion on amd64, where a float that does not fit becomes the lowest integer. */
    public static long truncate(double value) {
        return value >= -0x1p63 && value < 0x1p63 ? (long) value : Long.MIN_VALUE;
    }
}
