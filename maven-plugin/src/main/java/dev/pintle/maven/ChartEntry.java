package dev.pintle.maven;

import dev.pintle.chart.Chart;
import dev.pintle.maven.Failures.GoalFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One element of the parameter {@code charts}. Maven sets the fields. */
public final class ChartEntry {
    @Nullable
    File directory;

    @Nullable
    String releaseName;

    List<File> valuesFiles = List.of();
    List<String> set = List.of();

    /** The folder itself if it is a chart, or else the charts directly in it, by name. */
    static List<ChartEntry> findIn(Path folder) throws IOException {
        if (isChart(folder)) {
            return List.of(of(folder));
        }
        try (Stream<Path> children = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return children.filter(ChartEntry::isChart)
                    .sorted()
                    .map(ChartEntry::of)
                    .toList();
        }
    }

    private static boolean isChart(Path folder) {
        return Files.exists(folder.resolve("Chart.yaml"));
    }

    private static ChartEntry of(Path folder) {
        ChartEntry entry = new ChartEntry();
        entry.directory = folder.toFile();
        return entry;
    }

    Path folder() {
        if (directory == null) {
            throw new GoalFailure("each <chart> in <charts> needs a <directory>");
        }
        return directory.toPath();
    }

    String chartName() {
        return Chart.load(folder()).name();
    }

    /** Such a chart only lends templates to others, so it has no manifests and no release. */
    boolean isLibrary() {
        return "library".equals(Chart.load(folder()).metadata().get("type"));
    }
}
