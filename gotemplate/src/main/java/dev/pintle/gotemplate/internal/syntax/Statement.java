package dev.pintle.gotemplate.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of a template. */
public sealed interface Statement {
    /** Text between actions, already trimmed. */
    record Text(int offset, String text) implements Statement {}

    /** A pipeline that prints its value, unless it sets a variable. */
    record Action(Expression.Pipeline pipeline) implements Statement {}

    /** {@code if}, or {@code with}, which also moves the dot. */
    record Branch(boolean movesDot, Expression.Pipeline test, List<Statement> then, List<Statement> otherwise)
            implements Statement {}

    /** {@code range}. */
    record Range(Expression.Pipeline over, List<Statement> body, List<Statement> otherwise) implements Statement {}

    /** {@code template}, or the call that a {@code block} stands for. */
    record Invoke(int offset, int end, String name, Expression.@Nullable Pipeline data) implements Statement {}

    /** The two ways out of a loop's body. */
    enum Jump implements Statement {
        BREAK,
        CONTINUE
    }
}
