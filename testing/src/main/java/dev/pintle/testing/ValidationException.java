package dev.pintle.testing;

import dev.pintle.chart.PintleException;
import org.jspecify.annotations.Nullable;

/** CRDs or {@code ci/} values that a {@link Validator} was asked to read, and cannot. */
public final class ValidationException extends PintleException {
    ValidationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
