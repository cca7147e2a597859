package dev.pintle.builds;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the time that makes a build reproducible. */
public final class OutputTimestamp {
    private OutputTimestamp() {}

    /**
     * Reads ISO 8601 or the seconds since 1970, as Maven's own plugins read {@code project.build.outputTimestamp}.
     *
     * @throws BuildException if it is neither
     */
    public static Optional<Instant> parse(@Nullable String text) {
        try {
            if (text != null && text.matches("\\d+")) {
                return Optional.of(Instant.ofEpochSecond(Long.parseLong(text)));
            }
            // One character is how a module turns off its parent's timestamp.
            return text == null || text.length() < 2
                    ? Optional.empty()
                    : Optional.of(OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.SECONDS));
        } catch (DateTimeException | NumberFormatException e) {
            throw new BuildException("outputTimestamp \"" + text
                    + "\" is neither a time such as 2026-01-01T00:00:00Z nor the seconds since 1970");
        }
    }
}
