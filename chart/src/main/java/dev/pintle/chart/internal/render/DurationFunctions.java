package dev.pintle.chart.internal.render;

import static dev.pintle.gotemplate.internal.function.Param.ANY;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import org.jspecify.annotations.Nullable;

/**
 * The duration functions of Helm's main branch. They take a duration, its text or a number of seconds, and all but
 * {@code mustToDuration} read anything else as 0.
 */
final class DurationFunctions {
    private DurationFunctions() {}

    static void register(FunctionTable table) {
        table.pure("mustToDuration", ANY, value -> Durations.value(nanos(value)));
        table.pure("durationNanoseconds", ANY, value -> Int.int64(nanosOrZero(value)));
        table.pure("durationMicroseconds", ANY, value -> Int.int64(nanosOrZero(value) / 1_000));
        table.pure("durationMilliseconds", ANY, value -> Int.int64(nanosOrZero(value) / 1_000_000));
        table.pure("durationSeconds", ANY, value -> Durations.in(Durations.SECOND, nanosOrZero(value)));
        table.pure("durationMinutes", ANY, value -> Durations.in(Durations.MINUTE, nanosOrZero(value)));
        table.pure("durationHours", ANY, DurationFunctions::hours);
        table.pure("durationDays", ANY, value -> hours(value) / 24);
        table.pure("durationWeeks", ANY, value -> hours(value) / 24 / 7);
        table.pure(
                "durationRoundTo",
                ANY,
                ANY,
                (value, multiple) -> Durations.value(Durations.round(nanosOrZero(value), nanosOrZero(multiple))));
        table.pure(
                "durationTruncateTo",
                ANY,
                ANY,
                (value, multiple) -> Durations.value(Durations.truncate(nanosOrZero(value), nanosOrZero(multiple))));
    }

    private static double hours(@Nullable Object value) {
        return Durations.in(Durations.HOUR, nanosOrZero(value));
    }

    private static long nanosOrZero(@Nullable Object value) {
        try {
            return nanos(value);
        } catch (GoError e) {
            return 0;
        }
    }

    private static long nanos(@Nullable Object value) {
        if (value instanceof Int integer) {
            return integer.type() == Durations.TYPE
                    ? integer.value()
                    : inRange(integer.toDouble(), integer.value() * Durations.SECOND);
        } else if (value instanceof Double seconds) {
            return inRange(seconds, (long) (seconds * Durations.SECOND));
        } else if (value instanceof String given) {
            String text = GoString.trimSpace(given);
            Long parsed = Durations.parseOrNull(text);
            Double seconds = Numbers.parseFloat(text);
            if (parsed == null && seconds == null) {
                throw new GoError(
                        text.isEmpty() ? "empty duration" : "could not parse duration " + Quoting.quote(given));
            }
            return parsed != null ? parsed : nanos(seconds);
        }
        throw new GoError(value == null ? "invalid duration" : "unsupported duration type " + GoValues.typeOf(value));
    }

    private static long inRange(double seconds, long nanos) {
        if (Double.isNaN(seconds) || Math.abs(seconds) > 0x1p63 / Durations.SECOND) {
            throw new GoError((Double.isFinite(seconds) ? "duration seconds overflow: " : "invalid duration seconds: ")
                    + Floats.format(seconds));
        }
        return nanos;
    }
}
