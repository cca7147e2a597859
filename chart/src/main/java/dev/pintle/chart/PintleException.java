package dev.pintle.chart;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a chart, a repository, a release, a plugin or a signature fails with. The message is fit for a user. */
public abstract class PintleException extends RuntimeException {
    /** What went wrong, for a caller that decides whether to try again. Later versions may tell more apart. */
    public enum Kind {
        /** A deadline, a wait or a request has run out of time. */
        TIMEOUT,
        /** Somebody else holds the release, or has the name, the object, the field or the version. */
        CONFLICT,
        /** The server does not take what was sent: it is invalid, or a policy, a webhook or a quota forbids it. */
        REJECTED,
        /** The user lacks a right. */
        NO_PERMISSION,
        /** The server wants credentials. There are none, they cannot be obtained, or it does not accept them. */
        NO_CREDENTIALS,
        /** There is no such release, revision, namespace, chart or version. */
        NOT_FOUND,
        /** The server cannot be reached, is too busy, or has a fault of its own. Or other renders have taken the memory. */
        UNAVAILABLE,
        /** A hook or an awaited object has failed in the cluster. */
        UNHEALTHY,
        /** Anything else, such as a fault in the chart or its values. */
        OTHER
    }

    /** For Pintle's own modules. */
    protected PintleException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** What went wrong. A failure that another one has caused, as a forbidden {@code lookup} fails a render, has that one's kind. */
    public Kind kind() {
        return Stream.iterate(getCause(), Objects::nonNull, Throwable::getCause)
                .filter(PintleException.class::isInstance)
                .map(cause -> ((PintleException) cause).kind())
                .findFirst()
                .orElse(Kind.OTHER);
    }
}
