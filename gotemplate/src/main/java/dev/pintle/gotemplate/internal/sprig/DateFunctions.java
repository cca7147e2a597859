package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The date functions. Where one takes any type, whatever is neither a time nor an integer means now. */
final class DateFunctions {
    static final Param<GoTime> TIME = Param.of(GoTime.TYPE, GoTime.class);

    private static final String HTML_LAYOUT = "2006-01-02";
    private static final long DAY = 24 * Durations.HOUR;

    private record Unit(long nanos, String suffix) {}

    private static final List<Unit> COARSE_UNITS = List.of(
            new Unit(365 * DAY, "y"),
            new Unit(30 * DAY, "mo"),
            new Unit(DAY, "d"),
            new Unit(Durations.HOUR, "h"),
            new Unit(Durations.MINUTE, "m"),
            new Unit(Durations.SECOND, "s"));

    private DateFunctions() {}

    static void register(FunctionTable table) {
        table.using(Host::clock, "now", GoTime::now);
        table.using(Host::clock, "date", STRING, ANY, (clock, layout, time) -> format(clock, layout, time, "Local"));
        table.using(Host::clock, "dateInZone", STRING, ANY, STRING, DateFunctions::format);
        table.using(Host::clock, "htmlDate", ANY, (clock, time) -> format(clock, HTML_LAYOUT, time, "Local"));
        table.using(
                Host::clock,
                "htmlDateInZone",
                ANY,
                STRING,
                (clock, time, zone) -> format(clock, HTML_LAYOUT, time, zone));
        table.using(
                Host::clock,
                "toDate",
                STRING,
                STRING,
                (clock, layout, text) ->
                        requireNonNullElse(GoTime.parseOrNull(layout, text, Zone.local(clock)), GoTime.ZERO));
        table.using(
                Host::clock,
                "mustToDate",
                STRING,
                STRING,
                (clock, layout, text) -> GoTime.parse(layout, text, Zone.local(clock)));
        table.pure(
                "dateModify",
                STRING,
                TIME,
                (change, time) -> time.plus(requireNonNullElse(Durations.parseOrNull(change), 0L)));
        table.pure("mustDateModify", STRING, TIME, (change, time) -> time.plus(Durations.parse(change)));
        table.pure("unixEpoch", TIME, time -> Long.toString(time.instant().getEpochSecond()));
        table.using(Host::clock, "ago", ANY, DateFunctions::ago);
        table.pure("duration", ANY, DateFunctions::ofSeconds);
        table.using(Host::clock, "durationRound", ANY, DateFunctions::coarse);
        table.alias("date_in_zone", "dateInZone");
        table.alias("date_modify", "dateModify");
        table.alias("must_date_modify", "mustDateModify");
    }

    private static GoTime timeOf(Clock clock, @Nullable Object value) {
        if (value instanceof Int seconds && (seconds.type() == GoType.INT || seconds.type() == GoType.INT64)) {
            return GoTime.ofUnix(seconds.value(), Zone.UTC);
        }
        return value instanceof GoTime time ? time : GoTime.now(clock);
    }

    private static String format(Clock clock, String layout, @Nullable Object time, String zone) {
        return timeOf(clock, time).in(Zone.named(zone, clock)).format(layout);
    }

    private static String ago(Clock clock, @Nullable Object time) {
        return Durations.format(Durations.round(GoTime.now(clock).nanosSince(timeOf(clock, time)), Durations.SECOND));
    }

    private static String ofSeconds(@Nullable Object value) {
        Long seconds = value instanceof String text ? Numbers.parseInt(text, 10) : int64(value);
        return Durations.format(requireNonNullElse(seconds, 0L) * Durations.SECOND);
    }

    /** {@code durationRound}: only the largest unit that the duration exceeds, and no sign. */
    private static String coarse(Clock clock, @Nullable Object value) {
        Long nanos = value instanceof String text ? Durations.parseOrNull(text) : int64(value);
        long size = Math.abs(
                value instanceof GoTime time ? GoTime.now(clock).nanosSince(time) : requireNonNullElse(nanos, 0L));
        for (Unit unit : COARSE_UNITS) {
            if (Long.compareUnsigned(size, unit.nanos()) > 0) {
                return Long.divideUnsigned(size, unit.nanos()) + unit.suffix();
            }
        }
        return "0s";
    }

    /** The value of an {@code int64}, or null. Sprig takes no other type for a duration, not even {@code int}. */
    private static @Nullable Long int64(@Nullable Object value) {
        return value instanceof Int integer && integer.type() == GoType.INT64 ? integer.value() : null;
    }
}
