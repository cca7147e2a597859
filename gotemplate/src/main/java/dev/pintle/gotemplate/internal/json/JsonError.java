package dev.pintle.gotemplate.internal.json;

import dev.pintle.gotemplate.internal.value.GoError;
import org.jspecify.annotations.Nullable;

/** Text that is not JSON. */
public final class JsonError extends GoError {
    private final int offset;

    private final @Nullable Object partial;

    JsonError(String message, int offset) {
        this(message, offset, null);
    }

    JsonError(String message, int offset, @Nullable Object partial) {
        super(message);
        this.partial = partial;
        this.offset = offset;
    }

    /** Go reads on past a number that is too large, so the rest of the document is still known. */
    public @Nullable Object partial() {
        return partial;
    }

    public int offset() {
        return offset;
    }
}
