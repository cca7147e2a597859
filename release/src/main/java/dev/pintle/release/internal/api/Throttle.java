package dev.pintle.release.internal.api;

import dev.pintle.support.internal.concurrent.Interruption;
import java.time.Duration;

/** A token bucket: a burst of requests may go at once, and after that so many per second. Thread-safe. */
public final class Throttle {
    /** Enough to keep an API server busy, and few enough for its default priority levels. */
    private static final int MAX_CONCURRENCY = 16;

    private final double perSecond;
    private final int burst;
    private double tokens;
    private long lastRefill = System.nanoTime();

    /** A rate of zero or less is no limit. */
    public Throttle(double perSecond, int burst) {
        this.perSecond = perSecond;
        this.burst = burst > 0 ? burst : MAX_CONCURRENCY;
        this.tokens = this.burst;
    }

    int concurrency() {
        return Math.min(burst, MAX_CONCURRENCY);
    }

    void awaitTurn() {
        if (perSecond > 0) {
            Interruption.sleep(reserve(System.nanoTime()));
        }
    }

    /** Takes a token, and tells how long it is until that token is due. */
    synchronized Duration reserve(long now) {
        tokens = Math.min(burst, tokens + Math.max(0, now - lastRefill) / 1e9 * perSecond) - 1;
        lastRefill = Math.max(now, lastRefill);
        return Duration.ofNanos((long) (Math.max(0, -tokens) / perSecond * 1e9));
    }
}
