package dev.pintle.chart.internal.compose;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chart as a release record holds it: without its subcharts, and with the defaults that composing gave it. */
public final class StoredChart {
    private final Zone zone;

    public StoredChart(ZoneId zone) {
        this.zone = new Zone("Local", zone, null);
    }

    public Dict of(ComposedChart chart) {
        LoadedChart source = chart.source();
        ChartFile schema = source.topFiles().get(LoadedChart.SCHEMA);
        boolean hasValues = source.topFiles().containsKey(LoadedChart.VALUES)
                || chart.defaults().size() > 0;
        return new Dict()
                .put("metadata", MetadataFormat.of(source.metadata().withDependencies(chart.dependencies())))
                .put("lock", source.lock() == null ? null : MetadataFormat.of(source.lock()))
                .put("templates", files(source.templates()))
                .put("values", hasValues ? chart.defaults() : null)
                .put("schema", schema == null ? null : base64(schema))
                .put("schemamodtime", schema == null ? null : modified(schema))
                .put("files", files(source.files()))
                .put("modtime", modified(requireNonNull(source.topFiles().get(LoadedChart.METADATA))));
    }

    private @Nullable Slice files(List<ChartFile> files) {
        return files.isEmpty()
                ? null
                : Slice.of(files.stream()
                        .map(file -> new Dict()
                                .put("name", file.name())
                                .put("data", base64(file))
                                .put("modtime", modified(file)))
                        .toList());
    }

    private String modified(ChartFile file) {
        return new GoTime(file.modified(), zone).marshalled();
    }

    private static String base64(ChartFile file) {
        return Base64.getEncoder().encodeToString(GoString.bytes(file.content()));
    }
}
