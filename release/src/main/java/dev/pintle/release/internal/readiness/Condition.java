package dev.pintle.release.internal.readiness;

import dev.pintle.support.internal.json.JsonValue;
import java.util.Optional;
import java.util.function.Predicate;

/** An entry of {@code status.conditions}. */
record Condition(String type, String status, String reason, String message) {
    /** Where conditions contradict each other, the one listed first counts. */
    static Optional<Condition> first(JsonValue object, Predicate<Condition> wanted) {
        return object.items("status", "conditions").stream()
                .map(entry -> new Condition(
                        entry.text("type"), entry.text("status"), entry.text("reason"), entry.text("message")))
                .filter(wanted)
                .findFirst();
    }

    static boolean any(JsonValue object, Predicate<Condition> wanted) {
        return first(object, wanted).isPresent();
    }

    static boolean holds(JsonValue object, String type) {
        return any(object, condition -> condition.affirms(type));
    }

    boolean affirms(String wanted) {
        return type.equals(wanted) && status.equals("True");
    }

    boolean denies(String wanted) {
        return type.equals(wanted) && status.equals("False");
    }

    boolean gives(String wanted, String wantedReason) {
        return type.equals(wanted) && reason.equals(wantedReason);
    }
}
