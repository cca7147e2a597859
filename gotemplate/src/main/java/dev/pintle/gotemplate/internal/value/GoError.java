package dev.pintle.gotemplate.internal.value;

import static java.util.Objects.requireNonNull;

/** What a Go function would return as an error or panic with. The message is a Go string. */
public class GoError extends RuntimeException {
    public GoError(String message) {
        super(message, null, false, false);
    }

    public GoError(String message, Throwable cause) {
        super(message, cause, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
