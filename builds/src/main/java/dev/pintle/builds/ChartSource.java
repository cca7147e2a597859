package dev.pintle.builds;

import dev.pintle.chart.internal.load.LoadedChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart's folder, and the settings that are for this chart alone. They win over the shared ones. */
public record ChartSource(
        Path folder,
        @Nullable String releaseName,
        List<Path> valuesFiles,
        List<String> set,
        List<ChartValue> chartValues) {
    public ChartSource {
        folder = folder.toAbsolutePath().normalize();
    }

    /**
     * The folder itself if it is a chart, or else the charts directly in it, by name.
     *
     * @throws BuildException if it cannot be listed
     */
    public static List<ChartSource> findIn(Path folder) {
        try (Stream<Path> candidates =
                !isChart(folder) && Files.isDirectory(folder) ? Files.list(folder) : Stream.of(folder)) {
            return candidates
                    .filter(ChartSource::isChart)
                    .sorted()
                    .map(chart -> new ChartSource(chart, null, List.of(), List.of(), List.of()))
                    .toList();
        } catch (IOException e) {
            throw new BuildException("cannot list " + folder + ": " + e);
        }
    }

    private static boolean isChart(Path folder) {
        return Files.exists(folder.resolve(LoadedChart.METADATA));
    }
}
