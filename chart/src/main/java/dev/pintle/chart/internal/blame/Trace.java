package dev.pintle.chart.internal.blame;

import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns who wrote each line of one file's output. */
final class Trace implements Tracer {
    /** A trace takes many times the memory of its output, so a huge one is given up. */
    private static final int MAX_STEPS = 1_000_000;

    private final String file;
    private final Deque<Output> open = new ArrayDeque<>();
    private List<Line> lines = List.of();
    private int depth;
    private long steps;

    Trace(String file) {
        this.file = file;
    }

    List<Line> lines() {
        return lines;
    }

    @Override
    public void started(Template template) {
        if (depth++ == 0 ? template.name().equals(file) : !open.isEmpty()) {
            open.push(new Output());
        }
    }

    @Override
    public void finished() {
        depth--;
        if (!open.isEmpty()) {
            List<Line> done = open.pop().finish();
            if (open.isEmpty()) {
                lines = done;
            } else {
                open.element().unclaimed.addAll(done);
            }
        }
    }

    @Override
    public void invoked(Source source, int offset) {
        if (!open.isEmpty()) {
            open.element().invocations.push(new Site(source, offset));
        }
    }

    @Override
    public void returned() {
        if (!open.isEmpty()) {
            open.element().invocations.pop();
        }
    }

    @Override
    public void wrote(Source source, int offset, String text) {
        add(new Site(source, offset), text, null);
    }

    @Override
    public void printed(Source source, Expression.Pipeline action, String text) {
        add(new Site(source, action.start()), text.replace("<no value>", ""), action);
    }

    private void add(Site site, String text, Expression.@Nullable Pipeline action) {
        Output output = open.peek();
        if (output != null) {
            steps += 1
                    + text.length() / 100
                    + output.invocations.size()
                    + text.chars().filter(c -> c == '\n').count();
            if (steps > MAX_STEPS) {
                throw new LimitExceeded("the output is too long to trace");
            }
            output.add(new Write(site, text, action, List.copyOf(output.invocations)));
        }
    }
}
