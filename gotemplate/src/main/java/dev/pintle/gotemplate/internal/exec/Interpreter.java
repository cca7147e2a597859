package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One render's way of running templates. It is re-entrant, so that functions can run templates, but not thread-safe. */
public final class Interpreter {
    final FunctionTable functions;
    final Host host;
    final @Nullable Tracer tracer;
    final HeldValues held;

    /** Counts through calls of functions that run templates, since they share one stack. */
    int depth;

    /** The unfinished output of the templates that are waiting for such a call. */
    private long heldBytes;

    private StringBuilder current = new StringBuilder(0);

    /** Make and use it inside one {@link Budget#limited}. */
    public Interpreter(FunctionTable functions, Host host, @Nullable Tracer tracer) {
        this.held = new HeldValues(() -> heldBytes + current.length());
        this.functions = functions;
        this.host = host;
        this.tracer = tracer;
    }

    /** Counts a value toward the render's memory from now on, with all that templates put into it. */
    public void holdToTheEnd(Object value) {
        held.hold(value);
        held.made(value);
    }

    /** Counts a value that a function has got from outside the render, whose size its arguments do not tell. */
    public void received(Object value) {
        Memory.need((double) ValueSizes.reachableFrom(List.of(value)));
    }

    /** After it throws, the interpreter is spent. */
    public String run(TemplateSet set, Template template, @Nullable Object data) {
        StringBuilder outer = current;
        heldBytes += outer.length();
        current = new StringBuilder();
        if (tracer != null) {
            tracer.started(template);
        }
        new Execution(this, set, template, data).run();
        if (tracer != null) {
            tracer.finished();
        }
        String output = current.toString();
        heldBytes -= outer.length();
        current = outer;
        return output;
    }

    /** As {@link #run}, for text that was parsed during this render, and so counts toward its memory. */
    public String runInline(TemplateSet set, TemplateFile file, @Nullable Object data) {
        held.hold(file);
        held.made(file);
        String output = run(set, file.main(), data);
        held.release();
        return output;
    }

    void write(Source source, int offset, String text) {
        append(text);
        if (tracer != null) {
            tracer.wrote(source, offset, text);
        }
    }

    void print(Source source, Expression.Pipeline action, String text) {
        append(text);
        if (tracer != null) {
            tracer.printed(source, action, text);
        }
    }

    private void append(String text) {
        Budget.checkLength((double) heldBytes + current.length() + text.length());
        held.willWrite(text);
        current.append(text);
        held.wrote(text);
    }

    void enter() {
        Budget.checkDepth(++depth);
    }

    void leave() {
        depth--;
    }
}
