package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Kind;
import java.util.List;

/** The methods of Go's time types that a template can call, as in {@code now.Unix}. */
final class TimeMethods {
    private static final Param<GoTime> TIME = DateFunctions.TIME;
    private static final Param<Long> DURATION = Param.integer(Durations.TYPE);
    private static final GoType MONTH = GoType.of("time.Month", Kind.INT);
    private static final GoType WEEKDAY = GoType.of("time.Weekday", Kind.INT);

    private TimeMethods() {}

    static void register(FunctionTable table) {
        table.methodsOf(GoTime.TYPE, TimeMethods::time);
        table.methodsOf(Durations.TYPE, TimeMethods::duration);
        for (GoType type : List.of(MONTH, WEEKDAY, Zone.TYPE)) {
            table.methodsOf(type, methods -> methods.pure("String", ANY, GoValues::stringMethod));
        }
    }

    private static void time(FunctionTable table) {
        table.pure("String", TIME, GoTime::string);
        table.pure("GoString", TIME, GoTime::goSyntax);
        table.pure("Format", TIME, STRING, GoTime::format);
        table.pure("Year", TIME, time -> Int.of(time.wall().getYear()));
        table.pure("Month", TIME, time -> new Int(MONTH, time.wall().getMonthValue(), GoTime::monthName));
        table.pure("Day", TIME, time -> Int.of(time.wall().getDayOfMonth()));
        table.pure("YearDay", TIME, time -> Int.of(time.wall().getDayOfYear()));
        table.pure(
                "Weekday",
                TIME,
                time -> new Int(WEEKDAY, time.wall().getDayOfWeek().getValue() % 7, GoTime::weekdayName));
        table.pure("Hour", TIME, time -> Int.of(time.wall().getHour()));
        table.pure("Minute", TIME, time -> Int.of(time.wall().getMinute()));
        table.pure("Second", TIME, time -> Int.of(time.wall().getSecond()));
        table.pure("Nanosecond", TIME, time -> Int.of(time.wall().getNano()));
        table.pure("Unix", TIME, time -> sinceEpoch(time, 1));
        table.pure("UnixMilli", TIME, time -> sinceEpoch(time, 1_000));
        table.pure("UnixMicro", TIME, time -> sinceEpoch(time, 1_000_000));
        table.pure("UnixNano", TIME, time -> sinceEpoch(time, Durations.SECOND));
        table.pure("UTC", TIME, time -> time.in(Zone.UTC));
        table.using(Host::clock, "Local", TIME, (clock, time) -> time.in(Zone.local(clock)));
        table.pure("Location", TIME, GoTime::zone);
        table.pure("In", TIME, Param.of(Zone.TYPE, Zone.class), GoTime::in);
        table.pure("IsZero", TIME, time -> time.instant().equals(GoTime.ZERO.instant()));
        table.pure("IsDST", TIME, time -> time.zone().id().getRules().isDaylightSavings(time.instant()));
        table.pure("Add", TIME, DURATION, GoTime::plus);
        table.wide(
                "AddDate",
                List.of(TIME, INT, INT, INT),
                (host, args) -> args.get(0, TIME).plusDate(args.get(1, INT), args.get(2, INT), args.get(3, INT)));
        table.pure("Sub", TIME, TIME, (time, earlier) -> Durations.value(time.nanosSince(earlier)));
        table.pure("Truncate", TIME, DURATION, (time, multiple) -> time.round(multiple, false));
        table.pure("Round", TIME, DURATION, (time, multiple) -> time.round(multiple, true));
        table.pure("Before", TIME, TIME, (a, b) -> a.nanosSince(b) < 0);
        table.pure("After", TIME, TIME, (a, b) -> a.nanosSince(b) > 0);
        table.pure("Equal", TIME, TIME, (a, b) -> a.nanosSince(b) == 0);
        table.pure("Compare", TIME, TIME, (a, b) -> Int.of(Long.signum(a.nanosSince(b))));
    }

    private static void duration(FunctionTable table) {
        table.pure("String", DURATION, Durations::format);
        table.pure("Hours", DURATION, nanos -> Durations.in(Durations.HOUR, nanos));
        table.pure("Minutes", DURATION, nanos -> Durations.in(Durations.MINUTE, nanos));
        table.pure("Seconds", DURATION, nanos -> Durations.in(Durations.SECOND, nanos));
        table.pure("Milliseconds", DURATION, nanos -> Int.int64(nanos / 1_000_000));
        table.pure("Microseconds", DURATION, nanos -> Int.int64(nanos / 1_000));
        table.pure("Nanoseconds", DURATION, Int::int64);
        table.pure(
                "Abs", DURATION, nanos -> Durations.value(nanos == Long.MIN_VALUE ? Long.MAX_VALUE : Math.abs(nanos)));
        table.pure("Round", DURATION, DURATION, (nanos, multiple) -> Durations.value(Durations.round(nanos, multiple)));
        table.pure(
                "Truncate",
                DURATION,
                DURATION,
                (nanos, multiple) -> Durations.value(Durations.truncate(nanos, multiple)));
    }

    private static Int sinceEpoch(GoTime time, long perSecond) {
        return Int.int64(
                time.instant().getEpochSecond() * perSecond + time.wall().getNano() / (Durations.SECOND / perSecond));
    }
}
