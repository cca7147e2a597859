package dev.pintle.support.internal.report;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something that the user has to hear about. Each module's public API turns it into its own exception. */
public class OperationFailure extends RuntimeException {
    public OperationFailure(String message) {
        this(message, null);
    }

    public OperationFailure(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }

    /** The same failure, after a few words on what was being done. */
    public OperationFailure during(String activity) {
        return new OperationFailure(activity + ": " + getMessage(), this);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
