package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateUnit;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds names that two subcharts define differently. All charts share one namespace, so one of them loses. */
public final class ClashingDefinitions {
    private static final int SHOWN_NAMES = 3;

    private record Definition(String chartPath, Template template) {
        /** A chart that redefines a name of its own subchart means to. */
        boolean overrides(Definition other) {
            return (other.chartPath + "/").startsWith(chartPath + "/");
        }
    }

    private ClashingDefinitions() {}

    /** One piece of advice for each pair of charts. Throws {@link SyntaxError}. */
    public static List<Advice> in(ComposedChart everything, ParseCache cache) {
        Map<String, List<Definition>> byName = new TreeMap<>();
        for (TemplateUnit unit : TemplateUnit.allIn(everything)) {
            for (Template template : unit.parse(cache).templates().values()) {
                if (!template.isBlank()) {
                    byName.computeIfAbsent(template.name(), name -> new ArrayList<>())
                            .add(new Definition(unit.chartPath(), template));
                }
            }
        }
        Map<List<String>, Set<Definition>> byPair = new LinkedHashMap<>();
        for (List<Definition> rivals : byName.values()) {
            Definition winner = rivals.get(rivals.size() - 1);
            rivals.stream()
                    .filter(loser ->
                            !winner.overrides(loser) && !shape(loser.template()).equals(shape(winner.template())))
                    .forEach(loser -> byPair.computeIfAbsent(
                                    List.of(winner.chartPath(), loser.chartPath()), pair -> new LinkedHashSet<>())
                            .add(winner));
        }
        return byPair.entrySet().stream()
                .map(pair -> advice(List.copyOf(pair.getValue()), pair.getKey().get(1)))
                .toList();
    }

    private static Advice advice(List<Definition> winners, String loser) {
        Template first = winners.get(0).template();
        String names = winners.stream()
                        .limit(SHOWN_NAMES)
                        .map(winner -> Quoting.quote(winner.template().name()))
                        .collect(Collectors.joining(", "))
                + (winners.size() > SHOWN_NAMES ? " and " + (winners.size() - SHOWN_NAMES) + " more" : "");
        Matcher define = Pattern.compile("(?:define|block)\\s+[\"`]" + Pattern.quote(first.name()) + "[\"`]")
                .matcher(CheckedText.of(first.source().text()));
        return new Advice(
                Advice.Kind.CLASHING_DEFINITION,
                loser + " defines " + names + " differently, but gets what "
                        + winners.get(0).chartPath() + " defines",
                first.source().position(define.find() ? define.start() : 0));
    }

    /** What is left of a template without its comments and its place in the file. */
    private static String shape(Template template) {
        StringBuilder out = new StringBuilder();
        write(template.body(), template.source().text(), out);
        return out.toString();
    }

    private static void write(List<Statement> statements, String source, StringBuilder out) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Text text) {
                out.append(text.text());
            } else if (statement instanceof Statement.Action action) {
                write("", action.pipeline(), source, out);
            } else if (statement instanceof Statement.Invoke invoke) {
                write("template " + invoke.name(), invoke.data(), source, out);
            } else if (statement instanceof Statement.Branch branch) {
                write(branch.movesDot() ? "with" : "if", branch.test(), source, out);
                write(branch.then(), source, out);
                write(branch.otherwise(), source, out);
            } else if (statement instanceof Statement.Range range) {
                write("range", range.over(), source, out);
                write(range.body(), source, out);
                write(range.otherwise(), source, out);
            } else {
                out.append(statement);
            }
        }
        out.append("{{end}}");
    }

    private static void write(
            String keyword, Expression.@Nullable Pipeline pipeline, String source, StringBuilder out) {
        String words = pipeline == null ? "" : source.substring(pipeline.start(), pipeline.end());
        out.append("{{").append(keyword).append(words.replaceAll("\\s+", " ")).append("}}");
    }
}
