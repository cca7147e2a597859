package dev.pintle.gotemplate.internal.time;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** The system's clock, which looks its zone up only when asked. Loading the zone rules takes a tenth of a cold start. */
public final class LocalClock extends Clock {
    public static final Clock INSTANCE = new LocalClock();

    private LocalClock() {}

    @Override
    public ZoneId getZone() {
        return ZoneId.systemDefault();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.system(zone);
    }

    @Override
    public Instant instant() {
        return Clock.systemUTC().instant();
    }
}
