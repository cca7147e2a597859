package dev.pintle.repository.internal.web;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Which failures may pass, and how long to wait for that. Every request that Pintle makes here is safe to repeat. */
final class Retries {
    static final int MOST = 4;

    private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final long LONGEST_SECONDS = 30;

    private Retries() {}

    static Duration backoff(int earlierRetries) {
        return FIRST_PAUSE.multipliedBy(1L << earlierRetries);
    }

    /** Empty if the answer is final, or if the server asks for more patience than a user has. */
    static Optional<Duration> pauseAfter(Reply reply, int earlierRetries) {
        String asked = reply.header("Retry-After");
        Duration pause =
                asked.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(asked)) : backoff(earlierRetries);
        return Optional.of(pause)
                .filter(time -> TRANSIENT.contains(reply.status()) && time.toSeconds() <= LONGEST_SECONDS);
    }
}
