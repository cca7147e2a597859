package dev.pintle.chart.internal.hint;

import dev.pintle.gotemplate.internal.exec.ExecutionError.Frame;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a chain of keys such as {@code .Values.a.b} gets when it is followed again. No function or method is called.
 *
 * @param base the variable that it starts from, or nothing for the dot
 * @param taken how many of the names led to a value
 * @param last the value that they led to
 */
record KeyChain(
        String base,
        List<String> names,
        int taken,
        @Nullable Object last) {
    static Optional<KeyChain> of(@Nullable Expression expression, Frame frame) {
        if (expression instanceof Expression.Pipeline pipeline
                && pipeline.commands().size() == 1) {
            return of(pipeline.commands().get(0), frame);
        } else if (expression instanceof Expression.Command command
                && command.arguments().isEmpty()) {
            return of(command.head(), frame);
        } else if (expression instanceof Expression.Dot) {
            return Optional.of(new KeyChain("", List.of(), 0, frame.dot()));
        } else if (expression instanceof Expression.Variable variable) {
            return variable(variable.name(), frame);
        } else if (expression instanceof Expression.Fields fields
                && !(fields.receiver() instanceof Expression.Pipeline)) {
            return of(fields.receiver(), frame).map(start -> start.follow(fields.names()));
        }
        return Optional.empty();
    }

    private static Optional<KeyChain> variable(String name, Frame frame) {
        try {
            return Optional.of(
                    new KeyChain(name, List.of(), 0, frame.variables().apply(name)));
        } catch (GoError undefined) {
            return Optional.empty();
        }
    }

    private KeyChain follow(List<String> keys) {
        Object value = last;
        int count = 0;
        while (count < keys.size() && value instanceof Dict dict && dict.get(keys.get(count)) != null) {
            value = dict.get(keys.get(count++));
        }
        return new KeyChain(base, keys, count, value);
    }

    boolean isComplete() {
        return taken == names.size();
    }

    /** Whether it ends at a map that has nothing under the next name. */
    boolean isUnset() {
        return !isComplete() && last instanceof Dict;
    }

    String text() {
        return text(names.size());
    }

    /** The chain as a template spells it, up to so many names. */
    String text(int count) {
        return count == 0 && !base.isEmpty() ? base : base + "." + String.join(".", names.subList(0, count));
    }
}
