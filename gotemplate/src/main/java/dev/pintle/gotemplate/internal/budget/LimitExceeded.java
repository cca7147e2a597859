package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Input went past a {@link Budget} limit. Unlike other errors, no template function swallows it. */
public final class LimitExceeded extends RuntimeException {
    public enum Kind {
        SIZE,
        MEMORY,
        TIME,
        /** Other work has taken the memory. */
        BUSY
    }

    private final Kind kind;

    public LimitExceeded(String message) {
        this(Kind.SIZE, message);
    }

    LimitExceeded(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public boolean isOfMemory() {
        return kind == Kind.MEMORY || kind == Kind.BUSY;
    }

    /** Of the limit that this error is, or was caused by. */
    public static @Nullable Kind kindIn(@Nullable Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof LimitExceeded limit) {
                return limit.kind;
            }
        }
        return null;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
