package dev.pintle.chart.internal.compose;

import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.value.Dict;

/** The chart tree that a render uses, and the values that its templates see. The values belong to that render. */
public record Composition(ComposedChart chart, Dict values) {
    /** The user's values are not changed. */
    public static Composition of(LoadedChart root, Dict userValues, Warnings warnings) {
        root.requireDependencies();
        return compose(root, userValues, warnings);
    }

    /** Lint goes on without missing subcharts. It lays the defaults under twice, so a user's null removes none. */
    public static Composition forLint(LoadedChart root, Dict userValues, Warnings warnings) {
        Composition once = compose(root, userValues, warnings);
        return new Composition(once.chart, new Coalescer(warnings).resolve(once.chart, once.values));
    }

    private static Composition compose(LoadedChart root, Dict userValues, Warnings warnings) {
        ComposedChart chart;
        try {
            ComposedChart selected = new Selection(warnings)
                    .select(ComposedChart.untouched(root, root.metadata().name()), userValues, "");
            chart = new Imports(warnings).apply(selected);
        } catch (Failure e) {
            throw e.during("chart dependencies processing failed");
        }
        return new Composition(chart, new Coalescer(warnings).resolve(chart, userValues));
    }
}
