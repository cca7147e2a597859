package dev.pintle.cli.output;

import dev.pintle.cli.core.Invocation;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** The Go layouts in which Helm prints times. Each keeps the offset that was stored. */
public final class TimeLayouts {
    public static final String ANSI_C = "Mon Jan _2 15:04:05 2006";
    public static final String GO = "2006-01-02 15:04:05.999999999 -0700 MST";
    public static final String RFC_3339 = "2006-01-02T15:04:05Z07:00";
    public static final String RFC_3339_NANO = "2006-01-02T15:04:05.999999999Z07:00";

    /** What Go prints for a time that is not set. */
    public static final OffsetDateTime ZERO = OffsetDateTime.of(1, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);

    private TimeLayouts() {}

    public static String format(OffsetDateTime time, String layout, Invocation invocation) {
        return Formats.time(time, layout, invocation.clock().getZone());
    }
}
