package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart as it is on disk, with all of its subcharts. It is shared between renders, so nothing may change it.
 *
 * @param defaults values.yaml; copy it before use
 * @param files what {@code .Files} holds
 */
public record LoadedChart(
        Metadata metadata,
        Dict defaults,
        @Nullable ValuesSchema schema,
        List<ChartFile> templates,
        List<ChartFile> files,
        List<LoadedChart> subcharts) {}
