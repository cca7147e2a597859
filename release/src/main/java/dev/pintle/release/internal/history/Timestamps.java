package dev.pintle.release.internal.history;

import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Times in a release record: RFC 3339, with the writer's offset. */
public final class Timestamps {
    private Timestamps() {}

    public static String now(Clock clock) {
        return GoTime.now(clock).marshalled();
    }

    public static Optional<OffsetDateTime> read(JsonValue field) {
        try {
            return field.text().isEmpty() ? Optional.empty() : Optional.of(OffsetDateTime.parse(field.text()));
        } catch (DateTimeParseException e) {
            throw new OperationFailure("a release record has an invalid time: " + field.text(), e);
        }
    }
}
