package dev.pintle.release.internal.report;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import org.jspecify.annotations.Nullable;

/** A failure whose kind reaches the caller, whatever words are put before its message on the way. */
public final class ReleaseFailure extends OperationFailure {
    /** What the public exception's reason and remedies are worked out from. */
    public enum Kind {
        NOT_FOUND,
        NAME_IN_USE,
        IN_PROGRESS,
        ROLLOUT_FAILED,
        REJECTED,
        NEEDS_RECREATION,
        NEEDS_NAMESPACE,
        OBJECT_NOT_OWNED,
        NEEDS_CLIENT_SIDE,
        NEEDS_SERVER_SIDE,
        BAD_CLUSTER_ACCESS
    }

    /** Ends the whole operation. It is no {@link OperationFailure}, so no step catches it and carries on. */
    public static final class Fatal extends RuntimeException {
        public Fatal(OperationFailure failure) {
            super(failure.getMessage(), failure, false, false);
        }
    }

    private final Kind kind;

    public ReleaseFailure(Kind kind, String message) {
        this(kind, message, null);
    }

    public ReleaseFailure(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    @Override
    public FailureKind failureKind() {
        return switch (kind) {
            case NOT_FOUND, NEEDS_NAMESPACE -> FailureKind.NOT_FOUND;
            case NAME_IN_USE, IN_PROGRESS, OBJECT_NOT_OWNED -> FailureKind.CONFLICT;
            case REJECTED, NEEDS_RECREATION -> super.failureKind().or(FailureKind.REJECTED);
            case BAD_CLUSTER_ACCESS -> super.failureKind().or(FailureKind.UNAVAILABLE);
            case ROLLOUT_FAILED, NEEDS_CLIENT_SIDE, NEEDS_SERVER_SIDE -> super.failureKind();
        };
    }

    public Kind kind() {
        return kind;
    }
}
