package dev.pintle.chart.internal.toml;

import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** TOML's dates and times with no offset. Go has no such types, so Helm marks them by the name of their zone. */
final class TomlTimes {
    private static final String DATE_TIME = "datetime-local";
    private static final String DATE = "date-local";
    private static final String TIME = "time-local";

    private TomlTimes() {}

    static GoTime of(Object temporal, Clock clock) {
        if (temporal instanceof OffsetDateTime time) {
            return new GoTime(
                    time.toInstant(),
                    time.getOffset().equals(ZoneOffset.UTC) ? Zone.UTC : Zone.fixed("", time.getOffset()));
        } else if (temporal instanceof LocalDate date) {
            return local(date.atStartOfDay(), DATE, clock);
        } else if (temporal instanceof LocalTime time) {
            return local(time.atDate(LocalDate.of(0, 1, 1)), TIME, clock);
        }
        return local((LocalDateTime) temporal, DATE_TIME, clock);
    }

    private static GoTime local(LocalDateTime wall, String kind, Clock clock) {
        ZoneOffset offset = clock.getZone().getRules().getOffset(clock.instant());
        return new GoTime(wall.toInstant(offset), Zone.fixed(kind, offset));
    }

    static String layoutFor(Zone zone) {
        return switch (zone.name()) {
            case DATE_TIME -> "2006-01-02T15:04:05.999999999";
            case DATE -> "2006-01-02";
            case TIME -> "15:04:05.999999999";
            default -> GoTime.RFC_3339;
        };
    }
}
