package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.advice.ClashingDefinitions;
import dev.pintle.chart.internal.advice.DependencyAdvice;
import dev.pintle.chart.internal.advice.UnsteadyOutput;
import dev.pintle.chart.internal.advice.ValuesAdvice;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.Engine;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.GivenValues;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.value.Dict;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lint's advice on one chart that has loaded. What does not compose or render is the rules' to report. */
public record Adviser(LoadedChart chart, RenderSettings settings, GivenValues given) {
    /** Mistakes in the user's values. */
    public List<Advice> onValues() {
        return Advice.unlessBroken(() -> new ValuesAdvice(chart, given, new ParseCache())
                .all(compose(given.dict()).chart(), values -> render(values, settings.clock(), new Tracer() {})));
    }

    /** What the chart's author should know. */
    public List<Advice> onChart() {
        return Stream.<Supplier<List<Advice>>>of(
                        () -> DependencyAdvice.of(Composition.treeOf(chart)),
                        () -> ClashingDefinitions.in(Composition.treeOf(chart), new ParseCache()),
                        () -> UnsteadyOutput.of(
                                settings.clock(), (clock, tracer) -> render(given.dict(), clock, tracer)))
                .flatMap(check -> Advice.unlessBroken(check).stream())
                .toList();
    }

    private Composition compose(Dict values) {
        return Composition.forLint(chart, values, Warnings.IGNORED);
    }

    private Map<String, String> render(Dict values, Clock clock, Tracer tracer) {
        return Engine.renderForLint(compose(values), settings.at(clock), tracer, Warnings.IGNORED);
    }
}
