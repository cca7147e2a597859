package dev.pintle.chart.internal.compose;

import dev.pintle.chart.internal.compose.SubchartConditions.Decision;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.function.BiConsumer;

/** The chart tree that a render uses, and the values that its templates see. The values belong to that render. */
public record Composition(ComposedChart chart, Dict values) {
    /** The user's values are not changed. */
    public static Composition of(LoadedChart root, Dict userValues, Warnings warnings) {
        root.requireDependencies();
        return compose(root, userValues, warnings);
    }

    /** As if every subchart that is there were on. */
    public static Composition withAllSubcharts(LoadedChart root, Dict userValues) {
        return Memory.tallied(() -> {
            ComposedChart chart = new ImportValues(Warnings.IGNORED).apply(treeOf(root));
            return new Composition(chart, new ValuesCoalescer(Warnings.IGNORED).resolve(chart, userValues));
        });
    }

    /** Every subchart that is there, under its alias. */
    public static ComposedChart treeOf(LoadedChart root) {
        return Memory.tallied(() -> SubchartConditions.all(
                ComposedChart.untouched(root, root.metadata().name())));
    }

    /** The defaults of a chart and all below it, with their nulls. */
    public static Dict defaultsOf(ComposedChart chart) {
        return Memory.tallied(() -> new ValuesCoalescer(Warnings.IGNORED).allDefaults(chart));
    }

    /** Lint goes on without missing subcharts. It lays the defaults under twice, so a user's null removes none. */
    public static Composition forLint(LoadedChart root, Dict userValues, Warnings warnings) {
        Composition once = compose(root, userValues, warnings);
        return new Composition(once.chart, new ValuesCoalescer(warnings).resolve(once.chart, once.values));
    }

    private static Composition compose(LoadedChart root, Dict userValues, Warnings warnings) {
        return observed(root, userValues, warnings, (path, state) -> {});
    }

    /** Goes on without missing subcharts, and tells what turns each one on or off, by the dotted path of its values. */
    public static Composition observed(
            LoadedChart root, Dict userValues, Warnings warnings, BiConsumer<String, Decision> observer) {
        return Memory.tallied(() -> {
            ComposedChart chart;
            try {
                ComposedChart selected = new SubchartConditions(warnings, observer)
                        .select(ComposedChart.untouched(root, root.metadata().name()), userValues, "");
                chart = new ImportValues(warnings).apply(selected);
            } catch (Failure e) {
                throw e.during("chart dependencies processing failed");
            }
            return new Composition(chart, new ValuesCoalescer(warnings).resolve(chart, userValues));
        });
    }
}
