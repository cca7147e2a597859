package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.function.Supplier;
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

    /** Advice composes and renders in ways that the command does not, so what fails there is no fault of the command. */
    public static List<Advice> unlessBroken(Supplier<List<Advice>> check) {
        try {
            return check.get();
        } catch (Failure | SyntaxError | LimitExceeded e) {
            return List.of();
        }
    }

    @Override
    public String toString() {
        return position == null ? message : position.toLine() + ": " + message;
    }
}
