package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A mistake that Helm passes without a word, or a note that the search for one could not be finished. */
public record Advice(Kind kind, String message, @Nullable Position position) {
    /** The public {@code Warning.Kind} has these by name. */
    public enum Kind {
        UNUSED_KEY,
        DUPLICATE_KEY,
        CHANGED_SCALAR,
        CLASHING_DEFINITION,
        DEAD_CONDITION,
        IGNORED_ALIAS,
        UNSTEADY_OUTPUT,
        UNCHECKED_VALUES
    }

    private static final int MAX_NAMED = 5;

    /** Says that a search could not be finished for these keys. That is no mistake, and so has no position. */
    static Advice unchecked(String search, List<ValuePath> keys, String reason) {
        String named = keys.stream().limit(MAX_NAMED).map(ValuePath::toString).collect(Collectors.joining(", "));
        String others = keys.size() > MAX_NAMED ? " and " + (keys.size() - MAX_NAMED) + " more" : "";
        return new Advice(
                Kind.UNCHECKED_VALUES, "could not check " + named + others + " for " + search + ": " + reason, null);
    }

    public boolean isMistake() {
        return kind != Kind.UNCHECKED_VALUES;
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
