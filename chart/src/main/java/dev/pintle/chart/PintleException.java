package dev.pintle.chart;

import org.jspecify.annotations.Nullable;

/** What a chart, a repository, a release, a plugin or a signature fails with. The message is fit for a user. */
public abstract class PintleException extends RuntimeException {
    /** For Pintle's own modules. */
    protected PintleException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
