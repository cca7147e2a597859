package dev.pintle.release.internal.preflight;

/**
 * One reason why the server is sure to reject an object.
 *
 * @param field for people; empty if the fault is with the whole object
 * @param locator the field as the API server would name it
 * @param detail for a conflict the other manager, and for an invalid field the server's words
 */
public record Problem(Kind kind, String field, String locator, String detail) {
    /** The public {@code ReleasePlan.Problem.Kind} has the same constants, and explains them. */
    public enum Kind {
        IMMUTABLE,
        UNKNOWN,
        INVALID,
        CONFLICT
    }

    @Override
    public String toString() {
        return switch (kind) {
            case IMMUTABLE -> field + " cannot change";
            case UNKNOWN -> field + " is not a known field";
            case INVALID -> field.isEmpty() ? detail : field + ": " + detail;
            case CONFLICT -> field + " is managed by " + detail;
        };
    }
}
