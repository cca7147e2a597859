package dev.pintle.release.internal.report;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something that the user has to hear about. The public API turns it into a {@code ReleaseException}. */
public class ReleaseFailure extends RuntimeException {
    public ReleaseFailure(String message) {
        this(message, null);
    }

    public ReleaseFailure(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }

    /** The same failure, after a few words on what was being done. */
    public ReleaseFailure during(String activity) {
        return new ReleaseFailure(activity + ": " + getMessage(), this);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
