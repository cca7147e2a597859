package dev.pintle.chart.internal.advice;

import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/** One such mistake. */
public record Advice(Kind kind, String message, @Nullable Position position) {
    /** The public {@code Warning.Kind} has these by name. */
    public enum Kind {
        UNUSED_KEY,
        DUPLICATE_KEY,
        CHANGED_SCALAR,
        CLASHING_DEFINITION,
        DEAD_CONDITION,
        IGNORED_ALIAS,
        UNSTEADY_OUTPUT
    }

    @Override
    public String toString() {
        return position == null ? message : position.toLine() + ": " + message;
    }
}
