package dev.pintle.gotemplate.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;

/** Writes floating-point numbers as Go's {@code strconv.FormatFloat} does. */
public final class Floats {
    /** The precision that asks for the fewest digits that read back as the same number. */
    public static final int SHORTEST = -1;

    private Floats() {}

    /** As {@code %v}: exponent form below 1e-04 and from 1e+06. */
    public static String format(double value) {
        return format(value, 'g', SHORTEST);
    }

    /** As {@link #format(double)} with the digits of a float32. */
    public static String formatAsFloat32(double value) {
        float narrow = (float) value;
        if (!Float.isFinite(narrow) || narrow == 0) {
            return format(narrow);
        }
        float size = Math.abs(narrow);
        return sign(value) + general(fewestDigits(new BigDecimal(size), digits -> digits.floatValue() == size), 6, 'e');
    }

    /** The verb is one of {@code b e E f g G x X}. */
    public static String format(double value, char verb, int precision) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
        }
        double size = Math.abs(value);
        return sign(value)
                + switch (verb) {
                    case 'b' -> binary(size);
                    case 'x' -> hexadecimal(size, precision);
                    case 'X' -> GoString.upper(hexadecimal(size, precision));
                    case 'f' -> fixed(size, precision);
                    case 'e', 'E' -> exponent(rounded(size, precision < 0 ? SHORTEST : precision + 1), precision, verb);
                    default -> {
                        int digits = precision == 0 ? 1 : precision;
                        yield general(rounded(size, digits), digits < 0 ? 6 : digits, verb == 'g' ? 'e' : 'E');
                    }
                };
    }

    /** The decimal with the fewest digits that reads back as this finite number. */
    public static BigDecimal shortest(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            return BigDecimal.valueOf((long) value).stripTrailingZeros();
        }
        // Java 17 sometimes prints a digit too many, but 15 digits or fewer can only be the shortest.
        BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
        return printed.precision() <= 15 && Math.abs(value) >= Double.MIN_NORMAL
                ? printed
                : fewestDigits(new BigDecimal(value), digits -> Double.parseDouble(digits.toString()) == value);
    }

    private static BigDecimal fewestDigits(BigDecimal exact, Predicate<BigDecimal> readsBack) {
        for (int digits = 1; ; digits++) {
            // Just above a power of two the gap is twice as wide, so the farther neighbour may be the one that fits.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal candidate = exact.round(new MathContext(digits, mode));
                if (readsBack.test(candidate)) {
                    return candidate.stripTrailingZeros();
                }
            }
        }
    }

    private static String sign(double value) {
        return Double.doubleToRawLongBits(value) < 0 ? "-" : "";
    }

    private static BigDecimal rounded(double size, int digits) {
        return digits < 0
                ? shortest(size)
                : new BigDecimal(size)
                        .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                        .stripTrailingZeros();
    }

    private static String fixed(double size, int precision) {
        if (precision < 0) {
            return shortest(size).toPlainString();
        }
        int exact = Math.min(precision, 1100); // No float64 has more decimals than this.
        return new BigDecimal(size).setScale(exact, RoundingMode.HALF_EVEN).toPlainString()
                + "0".repeat(precision - exact);
    }

    private static String general(BigDecimal number, int exponentFrom, char letter) {
        int exponent = number.precision() - number.scale() - 1;
        return exponent < -4 || exponent >= exponentFrom ? exponent(number, SHORTEST, letter) : number.toPlainString();
    }

    private static String exponent(BigDecimal number, int decimals, char letter) {
        String digits = number.unscaledValue().toString();
        String fraction = digits.substring(1) + "0".repeat(Math.max(0, decimals - digits.length() + 1));
        return digits.charAt(0)
                + (fraction.isEmpty() ? "" : "." + fraction)
                + letter
                + signedExponent(number.precision() - number.scale() - 1);
    }

    private static String signedExponent(int exponent) {
        return (exponent < 0 ? "-" : "+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private static String binary(double size) {
        int exponent = Math.max(Math.getExponent(size), Double.MIN_EXPONENT) - 52;
        return (long) Math.scalb(size, -exponent) + (exponent < 0 ? "p" : "p+") + exponent;
    }

    private static String hexadecimal(double size, int precision) {
        int exponent = size == 0
                ? 0
                : size < Double.MIN_NORMAL ? Math.getExponent(size * 0x1p54) - 54 : Math.getExponent(size);
        int digits = precision < 0 ? 13 : Math.min(precision, 13);
        long mantissa = (long) Math.rint(Math.scalb(size, 4 * digits - exponent));
        if (mantissa >> (4 * digits) == 2) {
            mantissa >>= 1;
            exponent++;
        }
        String all = Runes.hex(mantissa, digits + 1);
        String fraction = precision < 0
                ? GoString.trimEnd(all.substring(1), digit -> digit == '0')
                : all.substring(1) + "0".repeat(precision - digits);
        return "0x" + all.charAt(0) + (fraction.isEmpty() ? "" : "." + fraction) + "p" + signedExponent(exponent);
    }
}
