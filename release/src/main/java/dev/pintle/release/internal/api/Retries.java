package dev.pintle.release.internal.api;

import dev.pintle.support.internal.http.NetworkFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Which failed requests are made again, and after how long. */
final class Retries {
    /** About 20 s of pauses, which sees out the restart of a server. */
    private static final int MOST = 10;

    /** About 6 s, for what is as likely to be a mistake that stays. */
    private static final int FEW = 7;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final long LONGEST_ASKED_SECONDS = 60;

    /** A request that has gone unanswered for so long is not made again. */
    private static final Duration HOPELESS_SILENCE = Duration.ofMinutes(2);

    /** The server reports these faults of a manifest as its own. */
    private static final Pattern FAULT_OF_THE_REQUEST =
            Pattern.compile("failed to (create typed|convert|prune fields|merge config)");

    private Retries() {}

    /**
     * Empty if the failure is final.
     *
     * @param retryAfter the header's values
     * @param hasBeenThere whether the server has answered before, so that its address is known to be right
     * @param silence how long the request was allowed to go unanswered
     */
    static Optional<Duration> pause(
            ApiFailure failure, List<String> retryAfter, int earlierRetries, boolean hasBeenThere, Duration silence) {
        Optional<Duration> asked = retryAfter.stream()
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .findFirst()
                .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), LONGEST_ASKED_SECONDS)));
        Duration backoff = Collections.min(List.of(FIRST_PAUSE.multipliedBy(1L << earlierRetries), LONGEST_PAUSE));
        // Requests that failed together should not come back together.
        Duration spread = backoff.multipliedBy(ThreadLocalRandom.current().nextInt(80, 120))
                .dividedBy(100);
        return earlierRetries < allowed(failure, asked.isPresent(), hasBeenThere, silence)
                ? Optional.of(asked.orElse(spread))
                : Optional.empty();
    }

    static boolean isFaultOfTheRequest(ApiFailure failure) {
        return FAULT_OF_THE_REQUEST.matcher(failure.getMessage()).find();
    }

    static boolean wasSilent(ApiFailure failure) {
        return failure.status() == ApiFailure.NO_ANSWER
                && NetworkFailure.kindOf(failure.getCause()) == NetworkFailure.Kind.SILENT;
    }

    private static int allowed(ApiFailure failure, boolean isAsked, boolean hasBeenThere, Duration silence) {
        return switch (failure.status()) {
            case ApiFailure.NO_ANSWER ->
                switch (NetworkFailure.kindOf(failure.getCause())) {
                    case BROKEN -> hasBeenThere ? MOST : FEW;
                    case NOT_CONNECTED -> hasBeenThere ? MOST : 0;
                    case SILENT -> hasBeenThere && silence.compareTo(HOPELESS_SILENCE) < 0 ? MOST : 0;
                    case FINAL -> 0;
                };

            case 429 -> MOST;
            case 500, 502, 503, 504 -> isAsked ? MOST : isFaultOfTheRequest(failure) ? 0 : FEW;
            default -> 0;
        };
    }
}
