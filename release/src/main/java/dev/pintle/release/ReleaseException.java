package dev.pintle.release;

import org.jspecify.annotations.Nullable;

/** An operation on a release that was refused or has failed. The message keeps the phrases of Helm's. */
public class ReleaseException extends RuntimeException {
    ReleaseException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
