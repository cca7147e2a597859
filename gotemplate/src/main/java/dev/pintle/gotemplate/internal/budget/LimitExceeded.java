package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

/** Input went past a {@link Budget} limit. Unlike other errors, no template function swallows it. */
public final class LimitExceeded extends RuntimeException {
    public LimitExceeded(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
