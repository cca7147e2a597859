package dev.pintle.release;

import dev.pintle.support.internal.report.OperationFailure;
import org.jspecify.annotations.Nullable;

/** A failure whose reason reaches the caller, whatever words are put before it on the way. */
final class ReasonedFailure extends OperationFailure {
    private final ReleaseException.Reason reason;

    ReasonedFailure(ReleaseException.Reason reason, String message) {
        this(reason, message, null);
    }

    ReasonedFailure(ReleaseException.Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    static ReleaseException.Reason reasonOf(@Nullable Throwable failure) {
        return failure instanceof ReasonedFailure known
                ? known.reason
                : failure == null ? ReleaseException.Reason.OTHER : reasonOf(failure.getCause());
    }
}
