package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A chart as it is on disk, with all of its subcharts. It is shared between renders, so nothing may change it.
 *
 * @param defaults values.yaml; copy it before use
 * @param files what {@code .Files} holds
 * @param topFiles Chart.yaml, values.yaml and values.schema.json by name, as far as the chart has them
 * @param isPackedSubchart whether it is an archive in the {@code charts/} of another
 */
public record LoadedChart(
        Metadata metadata,
        Dict defaults,
        @Nullable ValuesSchema schema,
        List<ChartFile> templates,
        List<ChartFile> files,
        Map<String, ChartFile> topFiles,
        @Nullable Lock lock,
        List<LoadedChart> subcharts,
        boolean isPackedSubchart) {
    public static final String METADATA = "Chart.yaml";
    public static final String VALUES = "values.yaml";
    public static final String SCHEMA = "values.schema.json";

    /** Helm goes by name only, and does not look into subcharts. */
    public List<Dependency> missingDependencies() {
        Set<String> present =
                subcharts.stream().map(subchart -> subchart.metadata().name()).collect(Collectors.toSet());
        return requireNonNullElse(metadata.dependencies(), List.<Dependency>of()).stream()
                .filter(dependency -> !present.contains(dependency.name()))
                .toList();
    }

    public void requireDependencies() {
        List<Dependency> missing = missingDependencies();
        if (!missing.isEmpty()) {
            throw new Failure(
                    "an error occurred while checking for chart dependencies. You may need to run 'dependency build' to fetch missing dependencies: found in Chart.yaml, but missing in charts/ directory: "
                            + missing.stream().map(Dependency::name).collect(Collectors.joining(", ")),
                    missing.get(0).position());
        }
    }

    public LoadedChart withMetadata(Metadata newMetadata) {
        return new LoadedChart(
                newMetadata, defaults, schema, templates, files, topFiles, lock, subcharts, isPackedSubchart);
    }

    public LoadedChart withDefaults(Dict newDefaults) {
        return new LoadedChart(
                metadata, newDefaults, schema, templates, files, topFiles, lock, subcharts, isPackedSubchart);
    }
}
