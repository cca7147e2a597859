package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Traces several files in one render: what wrote each line, and which values had been read by then. */
final class ReadsTracer implements Tracer {
    /** A file that reads more is given up, as one is whose output is too long. */
    private static final int MAX_READS = 1_000_000;

    /** The functions that reach into a map with no field expression. */
    private static final Set<String> SELECTORS = Set.of("index", "get", "dig", "pick", "omit", "pluck");

    /** A key that a template looked up, and what it found. The key is empty for the result of a function. */
    record Read(String key, Dict.Entry entry) {}

    /**
     * One run of an action.
     *
     * @param line of the file's output, counted from 0, when it ran
     * @param firstRead the index of its first read. Those of a {@code with} or a variable come before that
     */
    record Run(int line, int firstRead, int endOfReads) {}

    private record Printed(Site site, String text) {}

    /** The trace of one file. */
    static final class FileTrace {
        final LineTracer lines;
        final List<Read> reads = new ArrayList<>();
        private final Map<Printed, List<Run>> runs = new HashMap<>();

        /** For each running template, how many reads there were at its last write. */
        private final Deque<Integer> readsAtLastWrite = new ArrayDeque<>();

        private int line;

        private FileTrace(String file) {
            this.lines = new LineTracer(file);
        }

        /** The run of an action that printed this piece of the output's line. */
        Optional<Run> runOf(Piece piece, int outputLine) {
            return runs
                    .getOrDefault(
                            new Printed(piece.write().site(), piece.write().text()), List.of())
                    .stream()
                    .takeWhile(run -> run.line() <= outputLine)
                    .reduce((earlier, later) -> later);
        }

        private void advance(String text) {
            readsAtLastWrite.pop();
            readsAtLastWrite.push(reads.size());
            if (readsAtLastWrite.size() == 1) {
                line += (int) text.chars().filter(c -> c == '\n').count();
            }
        }
    }

    private final Set<String> wanted;
    private final Map<String, FileTrace> finished = new HashMap<>();
    private @Nullable FileTrace current;
    private String file = "";
    private int depth;

    ReadsTracer(Set<String> wanted) {
        this.wanted = wanted;
    }

    /** The files that ran to their end. */
    Map<String, FileTrace> files() {
        return finished;
    }

    @Override
    public void started(Template template) {
        if (depth++ == 0) {
            file = template.name();
            current = wanted.contains(file) ? new FileTrace(file) : null;
        }
        record(trace -> {
            trace.lines.started(template);
            trace.readsAtLastWrite.push(trace.reads.size());
        });
    }

    @Override
    public void finished() {
        depth--;
        record(trace -> {
            trace.lines.finished();
            trace.readsAtLastWrite.pop();
            if (depth == 0) {
                finished.put(file, trace);
            }
        });
    }

    @Override
    public void invoked(Source source, int offset) {
        record(trace -> trace.lines.invoked(source, offset));
    }

    @Override
    public void returned() {
        record(trace -> trace.lines.returned());
    }

    @Override
    public void wrote(Source source, int offset, String text) {
        record(trace -> {
            trace.lines.wrote(source, offset, text);
            trace.advance(text);
        });
    }

    @Override
    public void printed(Source source, Expression.Pipeline action, String text) {
        record(trace -> {
            trace.lines.printed(source, action, text);
            trace.runs
                    .computeIfAbsent(
                            new Printed(new Site(source, action.start()), text.replace("<no value>", "")),
                            printed -> new ArrayList<>(1))
                    .add(new Run(trace.line, trace.readsAtLastWrite.element(), trace.reads.size()));
            trace.advance(text);
        });
    }

    @Override
    public void read(Dict map, String key) {
        Dict.Entry entry = map.entry(key);
        if (entry != null) {
            add(new Read(key, entry));
        }
    }

    @Override
    public void called(Source source, int offset, String function, @Nullable Object result) {
        if (SELECTORS.contains(function) && (result instanceof Dict || result instanceof Slice)) {
            add(new Read("", new Dict.Entry(result, null)));
        }
    }

    private void add(Read read) {
        if (current != null) {
            current.reads.add(read);
            current = current.reads.size() > MAX_READS ? null : current;
        }
    }

    private void record(Consumer<FileTrace> step) {
        try {
            if (current != null) {
                step.accept(current);
            }
        } catch (LimitExceeded tooLongToTrace) {
            current = null;
        }
    }
}
