package dev.pintle.gotemplate.internal.time;

import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.math.BigInteger;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Go's {@code time.Time}. */
public record GoTime(Instant instant, Zone zone) implements Struct {
    public static final GoType TYPE = GoType.of("time.Time", Kind.STRUCT);
    public static final GoTime ZERO = new GoTime(Instant.ofEpochSecond(-62_135_596_800L), Zone.UTC);
    public static final String RFC_3339 = "2006-01-02T15:04:05.999999999Z07:00";

    /** About 950 million years, just inside what {@code java.time} can hold. */
    private static final long MAX_SECONDS = 30_000_000_000_000_000L;

    public static GoTime now(Clock clock) {
        return new GoTime(clock.instant(), Zone.local(clock));
    }

    public static GoTime ofUnix(long seconds, Zone zone) {
        if (seconds > MAX_SECONDS || seconds < -MAX_SECONDS) {
            throw new GoError("time is out of range: " + seconds + " seconds from 1970");
        }
        return new GoTime(Instant.ofEpochSecond(seconds), zone);
    }

    /** Text with no zone of its own is read in the given one. */
    public static GoTime parse(String layout, String text, Zone zone) {
        return new TimeParser(layout, text).parse(zone);
    }

    public static @Nullable GoTime parseOrNull(String layout, String text, Zone zone) {
        try {
            return parse(layout, text, zone);
        } catch (GoError e) {
            return null;
        }
    }

    /** Where the clocks change, Go settles a skipped or doubled wall time by the offset at that time in UTC. */
    static GoTime ofWallTime(LocalDateTime wall, Zone zone) {
        ZoneOffset guess = zone.id().getRules().getOffset(wall.toInstant(ZoneOffset.UTC));
        return new GoTime(wall.toInstant(zone.id().getRules().getOffset(wall.toInstant(guess))), zone);
    }

    public ZonedDateTime wall() {
        return instant.atZone(zone.id());
    }

    public String format(String layout) {
        return TimeFormatter.format(this, layout);
    }

    public GoTime in(Zone other) {
        return new GoTime(instant, other);
    }

    public GoTime plus(long nanos) {
        return new GoTime(instant.plusNanos(nanos), zone);
    }

    /** A day past the end of the month runs over into the next. */
    public GoTime plusDate(long years, long months, long days) {
        LocalDateTime start = wall().toLocalDateTime();
        try {
            return ofWallTime(
                    start.withDayOfMonth(1)
                            .plusYears(years)
                            .plusMonths(months)
                            .plusDays(start.getDayOfMonth() - 1L)
                            .plusDays(days),
                    zone);
        } catch (DateTimeException | ArithmeticException e) {
            throw new GoError("time is out of range", e);
        }
    }

    public long nanosSince(GoTime earlier) {
        return Durations.saturate(nanosSinceZero().subtract(earlier.nanosSinceZero()));
    }

    /** To a multiple of the duration since the zero time. */
    public GoTime round(long multiple, boolean toNearest) {
        long past = multiple <= 0
                ? 0
                : nanosSinceZero().mod(BigInteger.valueOf(multiple)).longValue();
        return plus(toNearest && past > 0 && past >= multiple - past ? multiple - past : -past);
    }

    private BigInteger nanosSinceZero() {
        return BigInteger.valueOf(instant.getEpochSecond() - ZERO.instant.getEpochSecond())
                .multiply(BigInteger.valueOf(Durations.SECOND))
                .add(BigInteger.valueOf(instant.getNano()));
    }

    public static String monthName(long month) {
        return month >= 1 && month <= 12 ? TimeLayout.MONTHS.get((int) month - 1) : "%!Month(" + month + ")";
    }

    public static String weekdayName(long day) {
        return TimeLayout.WEEKDAYS.get((int) day);
    }

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(
                new Field("wall", Int.of(GoType.UINT64, instant.getNano())),
                new Field("ext", Int.int64(instant.getEpochSecond() - ZERO.instant.getEpochSecond())),
                new Field("loc", zone));
    }

    @Override
    public String string() {
        return format("2006-01-02 15:04:05.999999999 -0700 MST");
    }

    @Override
    public String marshalled() {
        return format(RFC_3339);
    }

    @Override
    public String goSyntax() {
        ZonedDateTime wall = wall();
        boolean predeclared = zone.name().equals("UTC") || zone.name().equals("Local");
        return "time.Date(" + wall.getYear() + format(", time.January, 2, ") + wall.getHour() + format(", 4, 5, ")
                + wall.getNano() + ", time."
                + (predeclared ? zone.name() : "Location(" + Quoting.quote(zone.name()) + ")") + ")";
    }
}
