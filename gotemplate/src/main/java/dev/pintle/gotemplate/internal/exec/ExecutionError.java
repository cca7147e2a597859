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
    private final Scene scene;
    private final List<Scene> invocations = new ArrayList<>(0);
    private final String expression;

    ExecutionError(Template template, Scene scene, String expression, String problem, RuntimeException cause) {
        super(problem, cause);
        this.template = template;
        this.scene = scene;
        this.expression = expression;
    }

    /** Go's message leaves out the {@code template} actions on the way. */
    ExecutionError invokedFrom(Scene caller) {
        invocations.add(caller);
        return this;
    }

    /** The failure, and then each call that led to it, innermost first. */
    public List<Scene> scenes() {
        List<Scene> scenes = new ArrayList<>();
        List<ExecutionError> chain = chain();
        for (int i = chain.size() - 1; i >= 0; i--) {
            scenes.add(chain.get(i).scene);
            scenes.addAll(chain.get(i).invocations);
        }
        return scenes;
    }

    public Position position() {
        return scene.site().position();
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
