package dev.pintle.support.internal.concurrent;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A moment by the monotonic clock, which no change of the date moves. */
public record Deadline(long nanoTime) {
    /** Far enough to mean never, and near enough for arithmetic on nanoseconds. */
    private static final Duration LONGEST = Duration.ofDays(365 * 100);

    public static Deadline after(Duration time) {
        return new Deadline(System.nanoTime()
                + (time.compareTo(LONGEST) > 0 ? LONGEST : time.isNegative() ? Duration.ZERO : time).toNanos());
    }

    public long nanosLeft() {
        return Math.max(0, nanoTime - System.nanoTime());
    }

    public boolean hasPassed() {
        return nanosLeft() == 0;
    }

    /** Asks ever less often until the answer is yes or the time is up, and returns the last answer. */
    public boolean poll(Duration longestPause, BooleanSupplier isDone) {
        for (long pause = 20_000_000; !isDone.getAsBoolean(); pause = Math.min(pause * 2, longestPause.toNanos())) {
            if (hasPassed()) {
                return false;
            }
            Interruption.sleep(Duration.ofNanos(Math.min(pause, nanosLeft())));
        }
        return true;
    }
}
