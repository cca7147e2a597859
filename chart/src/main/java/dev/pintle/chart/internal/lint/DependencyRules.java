package dev.pintle.chart.internal.lint;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Holds the declared dependencies against {@code charts/}, by name only. */
final class DependencyRules {
    private DependencyRules() {}

    static void check(LoadedChart chart, Problems problems) {
        List<Dependency> declared = requireNonNullElse(chart.metadata().dependencies(), List.of());
        List<String> present = chart.subcharts().stream()
                .map(subchart -> subchart.metadata().name())
                .toList();
        List<String> undeclared = new ArrayList<>(present);
        undeclared.removeAll(declared.stream().map(Dependency::name).toList());
        if (!undeclared.isEmpty()) {
            problems.error("chart metadata is missing these dependencies: " + String.join(",", undeclared), null);
        }
        List<Dependency> missing =
                declared.stream().filter(each -> !present.contains(each.name())).toList();
        if (!missing.isEmpty()) {
            problems.warning(
                    "chart directory is missing these dependencies: "
                            + missing.stream().map(Dependency::name).collect(Collectors.joining(",")),
                    missing.get(0).position());
        }
    }
}
