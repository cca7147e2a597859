package dev.pintle.chart.internal.pack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a chart is saved as, in Helm's order. With a fixed time, nothing else depends on when it was made. */
public record ArchiveLayout(@Nullable Instant fixedTime) {
    /** The files of a chart and of all its subcharts unpacked, named from the chart's root. */
    public List<ChartFile> withSubcharts(LoadedChart chart) {
        return withSubcharts(chart, this::own);
    }

    /** The same, even if a schema is not JSON. */
    List<ChartFile> unchecked(LoadedChart chart) {
        return withSubcharts(chart, this::filesOf);
    }

    private static List<ChartFile> withSubcharts(LoadedChart chart, Function<LoadedChart, List<ChartFile>> own) {
        List<ChartFile> files = own.apply(chart);
        Set<String> folders = new HashSet<>();
        for (LoadedChart subchart : chart.subcharts()) {
            // Two versions of one chart, used under aliases, must not be poured into one folder.
            String folder = subchart.metadata().name();
            while (!folders.add(folder)) {
                folder += "-" + subchart.metadata().version();
            }
            for (ChartFile file : withSubcharts(subchart, own)) {
                files.add(file.named("charts/" + folder + "/" + file.name()));
            }
        }
        return files;
    }

    List<ChartFile> own(LoadedChart chart) {
        requireJsonSchema(chart);
        return filesOf(chart);
    }

    private List<ChartFile> filesOf(LoadedChart chart) {
        Metadata metadata = chart.metadata();
        boolean isV1 = metadata.apiVersion().equals("v1");
        Dict fields = MetadataFormat.of(isV1 ? metadata.withDependencies(null) : metadata);
        List<ChartFile> files = new ArrayList<>();
        files.add(requireNonNull(chart.topFiles().get(LoadedChart.METADATA)).holding(Yaml.write(fields)));
        if (!isV1 && chart.lock() != null) {
            files.add(lock(chart.lock()));
        }
        Stream.of(LoadedChart.VALUES, LoadedChart.SCHEMA)
                .map(chart.topFiles()::get)
                .filter(Objects::nonNull)
                .forEach(files::add);

        files.addAll(chart.templates());
        for (ChartFile file : chart.files()) {
            boolean isDated = fixedTime != null && file.name().equals("requirements.lock");
            files.add(isDated ? lock(requireNonNull(chart.lock())).named(file.name()) : file);
        }
        files.replaceAll(
                file -> new ChartFile(file.name(), file.content(), requireNonNullElse(fixedTime, file.modified())));
        return files;
    }

    private ChartFile lock(Lock lock) {
        GoTime generated = fixedTime == null
                ? GoTime.parse(GoTime.RFC_3339, lock.generated(), Zone.UTC)
                : new GoTime(fixedTime, Zone.UTC);
        Lock dated = new Lock(generated.marshalled(), lock.digest(), lock.dependencies());
        return new ChartFile("Chart.lock", Yaml.write(MetadataFormat.of(dated)), generated.instant());
    }

    private static void requireJsonSchema(LoadedChart chart) {
        ChartFile schema = chart.topFiles().get(LoadedChart.SCHEMA);
        try {
            JsonReader.read(schema == null ? "{}" : schema.content());
        } catch (GoError e) {
            throw new Failure(
                    "invalid JSON in " + LoadedChart.SCHEMA + " of "
                            + chart.metadata().name() + ": " + e.getMessage(),
                    null,
                    e);
        }
    }
}
