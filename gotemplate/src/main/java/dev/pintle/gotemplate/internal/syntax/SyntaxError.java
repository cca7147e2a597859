package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;

/** A template that does not parse. */
public final class SyntaxError extends GoError {
    private final Position position;
    private final String problem;

    SyntaxError(Position position, String problem) {
        super("template: " + position.file() + ":" + position.line() + ": " + problem);
        this.position = position;
        this.problem = problem;
    }

    public Position position() {
        return position;
    }

    public String problem() {
        return problem;
    }
}
