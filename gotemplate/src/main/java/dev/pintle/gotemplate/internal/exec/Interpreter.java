package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import org.jspecify.annotations.Nullable;

/** One render's way of running templates. It is re-entrant, so that functions can run templates, but not thread-safe. */
public final class Interpreter {
    final FunctionTable functions;
    final Host host;
    final @Nullable Tracer tracer;
    final HeldValues held = new HeldValues();

    /** Counts through calls of functions that run templates, since they share one stack. */
    int depth;

    /** The unfinished output of the templates that are waiting for such a call. */
    private long heldBytes;

    private StringBuilder current = new StringBuilder(0);

    public Interpreter(FunctionTable functions, Host host, @Nullable Tracer tracer) {
        this.functions = functions;
        this.host = host;
        this.tracer = tracer;
    }

    /** Call this inside {@link Budget#run}. After it throws, the interpreter is spent. */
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
        Budget.checkBytes((double) heldBytes + current.length() + text.length());
        current.append(text);
    }

    void enter() {
        Budget.checkDepth(++depth);
    }

    void leave() {
        depth--;
    }
}
