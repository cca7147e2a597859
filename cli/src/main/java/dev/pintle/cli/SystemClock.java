package dev.pintle.cli;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** Leaves the time zone's rules unread until a command shows a date. Reading them takes a tenth of a cold start. */
final class SystemClock extends Clock {
    @Override
    public Instant instant() {
        return systemUTC().instant();
    }

    @Override
    public ZoneId getZone() {
        return ZoneId.systemDefault();
    }

    @Override
    public Clock withZone(ZoneId other) {
        return system(other);
    }
}
