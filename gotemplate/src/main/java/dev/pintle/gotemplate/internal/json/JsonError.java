package dev.pintle.gotemplate.internal.json;

import dev.pintle.gotemplate.internal.value.GoError;

/** Text that is not JSON. */
public final class JsonError extends GoError {
    private final int offset;

    JsonError(String message, int offset) {
        super(message);
        this.offset = offset;
    }

    public int offset() {
        return offset;
    }
}
