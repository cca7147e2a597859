package dev.pintle.chart.internal.compose;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart as one render uses it.
 *
 * @param name its alias, if it has one
 * @param dependencies null where the chart declares none
 * @param defaults shared; copy it before use
 */
public record ComposedChart(
        LoadedChart source,
        String name,
        @Nullable List<Dependency> dependencies,
        Dict defaults,
        List<ComposedChart> subcharts) {
    /** Everything as it is on disk. */
    static ComposedChart untouched(LoadedChart chart, String name) {
        // Aliases of aliases multiply, so that a small chart can have millions of these.
        Memory.tally(Memory.PER_MAP);
        List<ComposedChart> subcharts = chart.subcharts().stream()
                .map(subchart -> untouched(subchart, subchart.metadata().name()))
                .toList();
        return new ComposedChart(chart, name, chart.metadata().dependencies(), chart.defaults(), subcharts);
    }

    ComposedChart with(@Nullable List<Dependency> newDependencies, List<ComposedChart> newSubcharts) {
        return new ComposedChart(source, name, newDependencies, defaults, newSubcharts);
    }

    ComposedChart withDefaults(Dict newDefaults) {
        return new ComposedChart(source, name, dependencies, newDefaults, subcharts);
    }

    /** Where a subchart's files are in the template namespace, given where this chart's are. */
    public static String pathOf(ComposedChart subchart, String parentPath) {
        return parentPath + "/charts/" + subchart.name();
    }
}
