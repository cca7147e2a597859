package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.List;

/**
 * A template that failed while it ran. Where the failure is inside a template that a function such as {@code include}
 * ran, the cause is another of these.
 */
public final class ExecutionError extends GoError {
    private final Template template;
    private final int offset;
    private final String expression;

    ExecutionError(Template template, int offset, String expression, String problem, RuntimeException cause) {
        super(problem, cause);
        this.template = template;
        this.offset = offset;
        this.expression = expression;
    }

    public Position position() {
        return template.source().position(offset);
    }

    /** As {@code file:line:column}, with the column counted from 0 as in Go's errors. */
    public String where() {
        Position position = position();
        return position.file() + ":" + position.line() + ":" + (position.column() - 1);
    }

    /** Names the template and the part of the action that failed. */
    public String activity() {
        return "executing " + Quoting.quote(template.name()) + " at <" + expression + ">";
    }

    /** This error and those inside it, outermost first. */
    public List<ExecutionError> chain() {
        List<ExecutionError> chain = new ArrayList<>();
        for (Throwable link = this; link instanceof ExecutionError error; link = link.getCause()) {
            chain.add(error);
        }
        return chain;
    }
}
