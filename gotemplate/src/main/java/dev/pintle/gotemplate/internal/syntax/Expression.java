package dev.pintle.gotemplate.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of an action. Its offsets are into the template's {@link Source}. */
public sealed interface Expression {
    int start();

    int end();

    /** The offset that Go reports in errors. */
    default int anchor() {
        return start();
    }

    /** Commands joined by {@code |}, after any variables that take the result. */
    record Pipeline(int start, int end, List<String> variables, boolean assigns, List<Command> commands)
            implements Expression {}

    /** An operand and its arguments. */
    record Command(int start, int end, Expression head, List<Expression> arguments) implements Expression {}

    /** {@code .a.b}, {@code $x.a} or {@code (pipeline).a}. */
    record Fields(int start, int end, int anchor, Expression receiver, List<String> names) implements Expression {}

    /** The name of a function. */
    record Identifier(int start, int end, String name) implements Expression {}

    /** A variable, with its {@code $}. */
    record Variable(int start, int end, String name) implements Expression {}

    /** The current value. */
    record Dot(int start, int end) implements Expression {}

    /** A string, a boolean or nil. */
    record Literal(int start, int end, @Nullable Object value) implements Expression {}

    /**
     * A number, whose type depends on where it is used.
     *
     * @param ideal its value where any type will do; null if that would be an int and overflows
     * @param integer its value as an integer, if it is a whole number
     * @param real its value as a float, if it has no imaginary part
     */
    record Numeral(
            int start,
            int end,
            @Nullable Object ideal,
            @Nullable Long integer,
            @Nullable Double real) implements Expression {}
}
