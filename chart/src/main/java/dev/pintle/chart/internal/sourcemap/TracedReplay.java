package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.hint.CallChains;
import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Renders once more with a tracer, so that renders which succeed pay nothing for it. */
public record TracedReplay(Supplier<Composition> composer, BiConsumer<Composition, Tracer> renderer) {
    /** The lines of one file's output, and the values that it was rendered with. */
    record Result(List<TracedLine> lines, Dict values) {
        Diagnosis diagnose(List<Site> chain, Diagnosis.Excerpt excerpt, List<String> hints) {
            return CallChains.diagnose(chain, excerpt, hints, values);
        }
    }

    /** Traces one file. Empty if this render fails, as it may where a template draws random numbers. */
    Optional<Result> of(String file) {
        LineTracer trace = new LineTracer(file);
        try {
            Composition composition = composer.get();
            renderer.accept(composition, trace);
            return Optional.of(new Result(trace.lines(), composition.values()))
                    .filter(result -> !result.lines().isEmpty());
        } catch (Failure | LimitExceeded e) {
            return Optional.empty();
        }
    }
}
