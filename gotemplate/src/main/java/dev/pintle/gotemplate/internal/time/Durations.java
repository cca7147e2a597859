package dev.pintle.gotemplate.internal.time;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Go's {@code time.Duration}: a count of nanoseconds. */
public final class Durations {
    public static final GoType TYPE = GoType.of("time.Duration", Kind.INT64);
    public static final long SECOND = 1_000_000_000L;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;

    private static final String MICRO = GoString.of("µs");
    private static final Map<String, Long> UNITS = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            MICRO,
            1_000L,
            GoString.of("μs"),
            1_000L,
            "ms",
            1_000_000L,
            "s",
            SECOND,
            "m",
            MINUTE,
            "h",
            HOUR);
    private static final Pattern PART = Pattern.compile("(\\d*+)(?:\\.(\\d*+))?([^.\\d]*+)");

    private Durations() {}

    public static Int value(long nanos) {
        return new Int(TYPE, nanos, Durations::format);
    }

    /** Reads text such as {@code 1h30m} or {@code -1.5s}. */
    public static long parse(String text) {
        boolean negative = text.startsWith("-");
        String rest = negative || text.startsWith("+") ? text.substring(1) : text;
        if (rest.equals("0")) {
            return 0;
        }
        BigInteger total = BigInteger.ZERO;
        Matcher part = PART.matcher(CheckedText.of(rest));
        do {
            part.find();
            total = total.add(nanosOf(part, text));
        } while (part.end() < rest.length());
        total = negative ? total.negate() : total;
        if (total.bitLength() > 63) {
            throw invalid(text);
        }
        return total.longValue();
    }

    public static @Nullable Long parseOrNull(String text) {
        try {
            return parse(text);
        } catch (GoError e) {
            return null;
        }
    }

    private static BigInteger nanosOf(Matcher part, String text) {
        String fraction = requireNonNullElse(part.group(2), "");
        Long whole = Numbers.parseUnsigned("0" + part.group(1), 10);
        Long unit = UNITS.get(part.group(3));
        if (whole == null || (part.group(1).isEmpty() && fraction.isEmpty())) {
            throw invalid(text);
        } else if (unit == null) {
            String problem =
                    part.group(3).isEmpty() ? "missing unit" : "unknown unit " + TimeParser.quote(part.group(3));
            throw new GoError("time: " + problem + " in duration " + TimeParser.quote(text));
        }
        int digits = Math.min(fraction.length(), 18);
        double fractionNanos = (double) Numbers.digits(fraction, 0, digits, 10) * (unit / Math.pow(10, digits));
        return new BigInteger(Long.toUnsignedString(whole))
                .multiply(BigInteger.valueOf(unit))
                .add(BigInteger.valueOf((long) fractionNanos));
    }

    private static GoError invalid(String text) {
        return new GoError("time: invalid duration " + TimeParser.quote(text));
    }

    public static String format(long nanos) {
        String sign = nanos < 0 ? "-" : "";
        if (nanos > -SECOND && nanos < SECOND) {
            long size = Math.abs(nanos);
            return size == 0
                    ? "0s"
                    : sign
                            + (size < 1_000
                                    ? size + "ns"
                                    : size < 1_000_000 ? decimal(size, 3) + MICRO : decimal(size, 6) + "ms");
        }
        long minutes = Math.abs(nanos / MINUTE);
        return sign + (minutes >= 60 ? minutes / 60 + "h" : "") + (minutes > 0 ? minutes % 60 + "m" : "")
                + decimal(Math.abs(nanos % MINUTE), 9) + "s";
    }

    private static String decimal(long value, int scale) {
        return BigDecimal.valueOf(value, scale).stripTrailingZeros().toPlainString();
    }

    /** The length in seconds, minutes or hours, with Go's rounding. */
    public static double in(long unit, long nanos) {
        long whole = nanos / unit;
        return (double) whole + (double) (nanos % unit) / (double) unit;
    }

    /** To the nearest multiple, halves away from zero. */
    public static long round(long nanos, long multiple) {
        if (multiple <= 0) {
            return nanos;
        }
        BigDecimal step = BigDecimal.valueOf(multiple);
        return saturate(BigDecimal.valueOf(nanos)
                .divide(step, 0, RoundingMode.HALF_UP)
                .multiply(step)
                .toBigInteger());
    }

    public static long truncate(long nanos, long multiple) {
        return multiple <= 0 ? nanos : nanos - nanos % multiple;
    }

    static long saturate(BigInteger nanos) {
        return nanos.bitLength() <= 63 ? nanos.longValue() : nanos.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
