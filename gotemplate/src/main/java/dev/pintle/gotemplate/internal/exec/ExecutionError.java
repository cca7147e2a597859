package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A template that failed while it ran. Where the failure is inside a template that a function such as {@code include}
 * ran, the cause is another of these.
 */
public final class ExecutionError extends GoError {
    private final Template template;
    private final Frame frame;
    private final List<Frame> invocations = new ArrayList<>(0);
    private final String expression;

    ExecutionError(Template template, Frame frame, String expression, String problem, RuntimeException cause) {
        super(problem, cause);
        this.template = template;
        this.frame = frame;
        this.expression = expression;
    }

    /** Go's message leaves out the {@code template} actions on the way. */
    ExecutionError invokedFrom(Frame caller) {
        invocations.add(caller);
        return this;
    }

    /** The failure, and then each call that led to it, innermost first. */
    public List<Frame> frames() {
        List<Frame> frames = new ArrayList<>();
        List<ExecutionError> chain = chain();
        for (int i = chain.size() - 1; i >= 0; i--) {
            frames.add(chain.get(i).frame);
            frames.addAll(chain.get(i).invocations);
        }
        return frames;
    }

    public Position position() {
        return frame.site().position();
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

    /**
     * What a template could see when it failed, or when it called the one that did.
     *
     * @param subject the expression at fault; for a call, the one that gave the callee its dot, if there is one
     * @param variables by name, with the {@code $}
     */
    public record Frame(
            Site site,
            @Nullable Expression subject,
            @Nullable Object dot,
            Function<String, @Nullable Object> variables,
            TemplateSet templates) {
        /** As it is written. */
        public String text(Expression expression) {
            return site.source().text().substring(expression.start(), expression.end());
        }
    }
}
