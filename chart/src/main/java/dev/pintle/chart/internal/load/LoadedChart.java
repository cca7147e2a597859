package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chart as it is on disk, with all of its subcharts. It is shared between renders, so nothing may change it.
 *
 * @param defaults values.yaml; copy it before use
 * @param files what {@code .Files} holds
 * @param topFiles Chart.yaml, values.yaml and values.schema.json by name, as far as the chart has them
 */
public record LoadedChart(
        Metadata metadata,
        Dict defaults,
        @Nullable ValuesSchema schema,
        List<ChartFile> templates,
        List<ChartFile> files,
        Map<String, ChartFile> topFiles,
        @Nullable Lock lock,
        List<LoadedChart> subcharts) {
    public static final String METADATA = "Chart.yaml";
    public static final String VALUES = "values.yaml";
    public static final String SCHEMA = "values.schema.json";

    public LoadedChart withDefaults(Dict newDefaults) {
        return new LoadedChart(metadata, newDefaults, schema, templates, files, topFiles, lock, subcharts);
    }
}
