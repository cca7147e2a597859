package dev.pintle.testing.internal.coverage;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** How often each statement and branch of one template file has run. Thread-safe. */
public final class TemplateCounts {
    /** An {@code if}, a {@code with} or a {@code range}, with how often its body ran and did not. */
    public record Fork(int line, String keyword, long taken, long skipped) {}

    /**
     * The file's own body, or a definition in it.
     *
     * @param name empty for the body
     * @param lines how often each line that has text or an action ran. Of several statements on a line, the one that ran most counts
     */
    public record Part(String name, long runs, SortedMap<Integer, Long> lines, List<Fork> forks) {}

    private record Counters(LongAdder reached, LongAdder taken, LongAdder skipped) {}

    private final Source source;
    private final List<Template> templates;
    private final int[] lineBreaks;

    /** By the offset of the statement, which is the same under each of the file's names. */
    private final Map<Integer, Counters> counters = new HashMap<>();

    TemplateCounts(TemplateFile file, boolean isPartial) {
        this.source = file.source();
        // Nothing outside a partial's definitions ever runs.
        this.templates = file.templates().values().stream()
                .filter(template -> !isPartial || !template.name().equals(source.name()))
                .toList();
        this.lineBreaks = IntStream.range(0, source.text().length())
                .filter(i -> source.text().charAt(i) == '\n')
                .toArray();
        templates.forEach(template -> forEach(
                template.body(),
                statement -> counters.put(
                        offsetOf(statement), new Counters(new LongAdder(), new LongAdder(), new LongAdder()))));
    }

    void reached(Statement statement) {
        Counters own = counters.get(offsetOf(statement));
        if (own != null) {
            own.reached().increment();
        }
    }

    void branched(Expression.Pipeline test, boolean isTaken) {
        Counters own = counters.get(test.start());
        if (own != null) {
            (isTaken ? own.taken() : own.skipped()).increment();
        }
    }

    public String text() {
        return source.text();
    }

    /** In the order of the file. Those with nothing to run are left out. */
    public List<Part> parts() {
        return templates.stream()
                .map(this::partOf)
                .filter(part -> !part.lines().isEmpty())
                .sorted(Comparator.comparing(part -> part.lines().firstKey()))
                .toList();
    }

    private Part partOf(Template template) {
        long runs = template.body().isEmpty()
                ? 0
                : requireNonNull(counters.get(offsetOf(template.body().get(0))))
                        .reached()
                        .sum();
        Part part = new Part(
                template.name().equals(source.name()) ? "" : template.name(), runs, new TreeMap<>(), new ArrayList<>());
        forEach(template.body(), statement -> {
            Counters own = requireNonNull(counters.get(offsetOf(statement)));
            int first = lineAt(offsetOf(statement));
            List<String> lines =
                    statement instanceof Statement.Text text ? GoString.split(text.text(), "\n") : List.of("an action");
            for (int i = 0; i < lines.size(); i++) {
                if (!lines.get(i).isBlank()) {
                    part.lines().merge(first + i, own.reached().sum(), Math::max);
                }
            }
            String keyword = statement instanceof Statement.Branch branch
                    ? (branch.movesDot() ? "with" : "if")
                    : statement instanceof Statement.Range ? "range" : "";
            if (!keyword.isEmpty()) {
                part.forks()
                        .add(new Fork(
                                first, keyword, own.taken().sum(), own.skipped().sum()));
            }
        });
        return part;
    }

    private int lineAt(int offset) {
        int found = Arrays.binarySearch(lineBreaks, offset);
        return found >= 0 ? found + 1 : -found;
    }

    /** All but {@code break} and {@code continue}, which have no place of their own. */
    private static void forEach(List<Statement> statements, Consumer<Statement> action) {
        for (Statement statement : statements) {
            if (offsetOf(statement) >= 0) {
                action.accept(statement);
            }
            if (statement instanceof Statement.Branch branch) {
                forEach(branch.then(), action);
                forEach(branch.otherwise(), action);
            } else if (statement instanceof Statement.Range range) {
                forEach(range.body(), action);
                forEach(range.otherwise(), action);
            }
        }
    }

    private static int offsetOf(Statement statement) {
        if (statement instanceof Statement.Text text) {
            return text.offset();
        } else if (statement instanceof Statement.Action action) {
            return action.pipeline().start();
        } else if (statement instanceof Statement.Branch branch) {
            return branch.test().start();
        } else if (statement instanceof Statement.Range range) {
            return range.over().start();
        }
        return statement instanceof Statement.Invoke invoke ? invoke.offset() : -1;
    }
}
