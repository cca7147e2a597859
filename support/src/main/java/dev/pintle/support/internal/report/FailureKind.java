package dev.pintle.support.internal.report;

import org.jspecify.annotations.Nullable;

/** What went wrong. The public {@code PintleException.Kind} has the same constants, and explains them. */
public enum FailureKind {
    TIMEOUT,
    CONFLICT,
    REJECTED,
    NO_PERMISSION,
    NO_CREDENTIALS,
    NOT_FOUND,
    UNAVAILABLE,
    UNHEALTHY,
    OTHER;

    /** An exception that knows its kind. */
    public interface Known {
        FailureKind failureKind();
    }

    /** The kind of the outermost exception that knows one. */
    public static FailureKind of(@Nullable Throwable failure) {
        return failure instanceof Known known ? known.failureKind() : failure == null ? OTHER : of(failure.getCause());
    }

    /** What an HTTP status says when nothing more is known. */
    public static FailureKind ofStatus(int status) {
        return switch (status) {
            case 401, 407 -> NO_CREDENTIALS;
            case 403 -> NO_PERMISSION;
            case 404, 410 -> NOT_FOUND;
            case 408, 504 -> TIMEOUT;
            case 409, 412 -> CONFLICT;
            case 429 -> UNAVAILABLE;
            default -> status >= 500 ? UNAVAILABLE : status >= 400 ? REJECTED : OTHER;
        };
    }

    /** This kind if it says anything, and otherwise the fallback. */
    public FailureKind or(FailureKind fallback) {
        return this == OTHER ? fallback : this;
    }
}
