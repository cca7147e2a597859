package dev.pintle.cli.daemon;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Counts a daemon's calls, and says when it has been idle for long enough to shrink or to end. Times are in nanoseconds. */
final class Lifetime {
    static final Duration IDLE_TO_END = Duration.ofMinutes(15);
    static final Duration IDLE_TO_SHRINK = Duration.ofSeconds(5);

    private final LongSupplier time;
    private int running;
    private long served;
    private long declined;
    private long lastServed;
    private long lastEnded;
    private boolean hasGrown;

    Lifetime(LongSupplier time) {
        this.time = time;
        this.lastServed = time.getAsLong();
    }

    synchronized void began() {
        running++;
    }

    /** A declined call does not keep the daemon alive, so one that suits nobody makes room for another. */
    synchronized void ended(Call.Outcome outcome) {
        running--;
        hasGrown = true;
        lastEnded = time.getAsLong();
        if (outcome == Call.Outcome.SERVED) {
            served++;
            lastServed = lastEnded;
        } else if (outcome == Call.Outcome.DECLINED) {
            declined++;
        }
    }

    synchronized DaemonFolder.Counts counts() {
        return new DaemonFolder.Counts(served, declined);
    }

    synchronized boolean isBusy() {
        return running > 0;
    }

    synchronized boolean isOver() {
        return !isBusy() && time.getAsLong() - lastServed >= IDLE_TO_END.toNanos();
    }

    /** True once after each spell of work. */
    synchronized boolean takeTurnToShrink() {
        boolean isDue = hasGrown && !isBusy() && time.getAsLong() - lastEnded >= IDLE_TO_SHRINK.toNanos();
        hasGrown &= !isDue;
        return isDue;
    }
}
