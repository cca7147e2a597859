package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.advice.ClashingDefinitions;
import dev.pintle.chart.internal.advice.DependencyAdvice;
import dev.pintle.chart.internal.advice.UnsteadyOutput;
import dev.pintle.chart.internal.advice.ValuesAdvice;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lint's advice on one chart that has loaded. What does not compose or render is the rules' to report. */
public record LintAdviser(LoadedChart chart, RenderSettings settings, GivenValues given, Set<Advice.Kind> wanted) {
    /** Mistakes in the user's values. */
    public List<Advice> onValues() {
        return Advice.unlessBroken(() -> new ValuesAdvice(chart, given, new ParseCache(), wanted)
                .all(compose(given.dict()).chart(), this::render));
    }

    /** What the chart's author should know. */
    public List<Advice> onChart() {
        return Stream.<Supplier<List<Advice>>>of(
                        () -> DependencyAdvice.of(Composition.treeOf(chart)),
                        () -> ClashingDefinitions.in(Composition.treeOf(chart), new ParseCache()),
                        () -> wanted.contains(Advice.Kind.UNSTEADY_OUTPUT)
                                ? new UnsteadyOutput(() -> compose(given.dict()), settings).find()
                                : List.of())
                .flatMap(check -> Advice.unlessBroken(check).stream())
                .filter(advice -> wanted.contains(advice.kind()))
                .toList();
    }

    private Composition compose(Dict values) {
        return Composition.forLint(chart, values, Warnings.IGNORED);
    }

    private Map<String, String> render(Dict values) {
        return TemplateEngine.renderForLint(compose(values), settings, new Tracer() {}, Warnings.IGNORED);
    }
}
