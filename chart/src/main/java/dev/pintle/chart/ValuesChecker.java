package dev.pintle.chart;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.advice.ValuesAdvice;
import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks for mistakes in the values of one render, and warns or fails as the request says. */
final class ValuesChecker {
    private final LoadedChart chart;
    private final ParseCache cache;
    private final RenderRequest request;
    private final Values values;
    private final Consumer<Warning> listener;
    private @Nullable ValuesAdvice advice;

    ValuesChecker(
            LoadedChart chart, ParseCache cache, RenderRequest request, Values values, Consumer<Warning> listener) {
        this.listener = listener;
        this.chart = chart;
        this.cache = cache;
        this.request = request;
        this.values = values;
    }

    void beforeRender(ComposedChart enabled) {
        if (request.valuesCheck == ValuesCheck.WARN) {
            advice = new ValuesAdvice(chart, values.given(), cache, request.wantedAdvice);
            warn(advice.onKeys(enabled));
        } else if (request.valuesCheck == ValuesCheck.STRICT) {
            List<Advice> found =
                    new ValuesAdvice(chart, values.given(), cache, request.wantedAdvice).all(enabled, this::render);
            warn(found.stream().filter(each -> !each.isMistake()).toList());
            List<Advice> mistakes = found.stream().filter(Advice::isMistake).toList();
            if (!mistakes.isEmpty()) {
                throw ValuesAdvice.refusal(mistakes);
            }
        }
    }

    void afterRender(Map<String, String> output) {
        if (advice != null) {
            warn(advice.onScalars(() -> output, this::render));
        }
    }

    private Map<String, String> render(Dict trial) {
        return TemplateEngine.render(Composition.of(chart, trial, Warnings.IGNORED), request.settings, cache, null);
    }

    private void warn(List<Advice> mistakes) {
        mistakes.forEach(mistake -> listener.accept(Warning.of(mistake)));
    }
}
