package dev.pintle.release.internal.lock;

import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Optional;

/**
 * The sign of life that a running operation keeps on its record. Observers compare no clocks: they only see whether it
 * changes.
 *
 * @param operation such as {@code upgrade}
 * @param since when that began, by the holder's clock, for messages
 * @param patience how long it must stand still before the holder counts as gone
 */
public record Heartbeat(String holder, long counter, String operation, String since, Duration patience) {
    public static final Duration STANDARD_PATIENCE = Duration.ofSeconds(20);

    /** Whatever a record says, nobody waits longer. */
    private static final Duration LONGEST_PATIENCE = Duration.ofMinutes(2);

    /** Empty for a record that Helm wrote, or whose operation has ended. */
    public static Optional<Heartbeat> of(StoredRevision stored) {
        try {
            JsonValue fields = stored.heartbeat().isEmpty() ? JsonValue.MISSING : Json.read(stored.heartbeat());
            long patience = Math.min(
                    fields.at("patienceMillis").numberOr(STANDARD_PATIENCE.toMillis()), LONGEST_PATIENCE.toMillis());
            return Optional.of(new Heartbeat(
                            fields.text("holder"),
                            fields.at("counter").numberOr(0),
                            fields.text("operation"),
                            fields.text("since"),
                            Duration.ofMillis(patience)))
                    .filter(beat -> !beat.holder().isEmpty()
                            && RevisionStatus.of(stored).isUnfinished());
        } catch (OperationFailure notOurs) {
            return Optional.empty();
        }
    }

    Heartbeat next() {
        return new Heartbeat(holder, counter + 1, operation, since, patience);
    }

    boolean isOn(StoredRevision stored) {
        return of(stored).filter(other -> other.holder.equals(holder)).isPresent();
    }

    Duration interval() {
        return Duration.ofMillis(patience.toMillis() / 8);
    }

    /** How long a renewal entitles the holder to write. The rest of the patience is for requests that are on their way. */
    Duration validity() {
        return Duration.ofMillis(patience.toMillis() * 3 / 4);
    }

    public String toJson() {
        return Json.write(JsonValue.EMPTY
                .with("holder", holder)
                .with("counter", counter)
                .with("operation", operation)
                .with("since", since)
                .with("patienceMillis", patience.toMillis()));
    }
}
