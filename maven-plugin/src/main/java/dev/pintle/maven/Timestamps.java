package dev.pintle.maven;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads {@code project.build.outputTimestamp} as Maven's own plugins do. */
final class Timestamps {
    private Timestamps() {}

    static Optional<Instant> parse(@Nullable String text) {
        try {
            if (text != null && text.matches("\\d+")) {
                return Optional.of(Instant.ofEpochSecond(Long.parseLong(text)));
            }
            // One character is how a module turns off its parent's timestamp.
            return text == null || text.length() < 2
                    ? Optional.empty()
                    : Optional.of(OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.SECONDS));
        } catch (DateTimeException | NumberFormatException e) {
            throw new GoalFailure("outputTimestamp \"" + text
                    + "\" is neither a time such as 2026-01-01T00:00:00Z nor the seconds since 1970");
        }
    }
}
