package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records which text or action of a template wrote each line of one file's output. */
final class LineTracer implements Tracer {
    /** A trace takes many times the memory of its output, so a huge one is given up. */
    private static final int MAX_STEPS = 1_000_000;

    private final String file;
    private final Deque<LineCutter> open = new ArrayDeque<>();
    private List<TracedLine> lines = List.of();
    private int depth;
    private long steps;

    LineTracer(String file) {
        this.file = file;
    }

    List<TracedLine> lines() {
        return lines;
    }

    @Override
    public void started(Template template) {
        if (depth++ == 0 ? template.name().equals(file) : !open.isEmpty()) {
            open.push(new LineCutter());
        }
    }

    @Override
    public void finished() {
        depth--;
        if (!open.isEmpty()) {
            List<TracedLine> done = open.pop().finish();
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
        LineCutter output = open.peek();
        if (output != null) {
            steps += 1
                    + text.length() / 100
                    + output.invocations.size()
                    + text.chars().filter(c -> c == '\n').count();
            if (steps > MAX_STEPS) {
                throw new LimitExceeded("the output is too long to trace");
            }
            output.add(new TemplateWrite(site, text, action, List.copyOf(output.invocations)));
        }
    }

    /** Cuts the writes of one running template into lines. */
    private static final class LineCutter {
        final Deque<Site> invocations = new ArrayDeque<>();
        /** What {@code include} and {@code tpl} have returned since the last action that printed. */
        final List<TracedLine> unclaimed = new ArrayList<>();

        private final List<TracedLine> lines = new ArrayList<>();
        private final StringBuilder text = new StringBuilder();
        private final List<Piece> pieces = new ArrayList<>();
        private @Nullable TracedLine inner;

        void add(TemplateWrite write) {
            Map<String, Deque<TracedLine>> originals = write.isAction() ? claim() : Map.of();
            int offset = 0;
            for (String part : GoString.split(write.text(), "\n")) {
                if (offset > 0) {
                    endLine();
                }
                if (!part.isBlank()) {
                    // Functions on the way mostly change the indentation alone, so a line is known by the rest.
                    Deque<TracedLine> same = originals.get(part.strip());
                    TracedLine original = same == null ? null : same.poll();
                    inner = pieces.isEmpty() ? original : null;
                    pieces.add(new Piece(write, offset, part, text.length()));
                }
                text.append(part);
                offset += part.length() + 1;
            }
        }

        List<TracedLine> finish() {
            endLine();
            return lines;
        }

        private Map<String, Deque<TracedLine>> claim() {
            Map<String, Deque<TracedLine>> byText = new HashMap<>();
            unclaimed.forEach(line -> byText.computeIfAbsent(line.text().strip(), key -> new ArrayDeque<>(1))
                    .add(line));
            unclaimed.clear();
            return byText;
        }

        private void endLine() {
            lines.add(new TracedLine(text.toString(), List.copyOf(pieces), inner));
            text.setLength(0);
            pieces.clear();
            inner = null;
        }
    }
}
