package dev.pintle.testing.internal.run;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The chart under test, or a subchart of it that is a folder. Only those have suites, and count for coverage.
 *
 * @param path in the names of its templates, such as {@code shop/charts/redis}
 * @param folder as it is shown
 */
public record UnpackedChart(String path, Path folder, ComposedChart chart) {
    /** The chart and then those below it. A subchart with several aliases is listed once for each. */
    public static List<UnpackedChart> allIn(ComposedChart root, Path folder, Path workingFolder) {
        return new UnpackedChart(root.name(), folder, root)
                .withSubcharts(workingFolder)
                .toList();
    }

    private Stream<UnpackedChart> withSubcharts(Path workingFolder) {
        Path charts = workingFolder.resolve(folder).resolve("charts");
        List<Path> candidates = Files.isDirectory(charts) ? Folders.children(charts) : List.of();
        return Stream.concat(
                Stream.of(this),
                chart.subcharts().stream()
                        .filter(subchart -> !subchart.source().isPackedSubchart())
                        .sorted(Comparator.comparing(subchart -> !subchart.name()
                                .equals(subchart.source().metadata().name())))
                        .flatMap(subchart -> candidates.stream()
                                .filter(candidate -> holds(candidate, subchart.source()))
                                .limit(1)
                                .map(found -> new UnpackedChart(
                                        ComposedChart.pathOf(subchart, path),
                                        folder.resolve("charts").resolve(found.getFileName()),
                                        subchart)))
                        .flatMap(subchart -> subchart.withSubcharts(workingFolder)));
    }

    /** A subchart's folder may have any name. */
    private static boolean holds(Path folder, LoadedChart chart) {
        Path file = folder.resolve(LoadedChart.METADATA);
        ChartFile metadata = chart.topFiles().get(LoadedChart.METADATA);
        return metadata != null
                && Files.isRegularFile(file)
                && YamlDocument.textOf(file).equals(ValuesFile.toUtf8(metadata.content()));
    }

    /** The file of a template of this chart itself, by the template's full name. */
    public Optional<Path> fileOf(String template) {
        return Optional.of(template)
                .filter(name -> name.startsWith(path + "/templates/"))
                .map(name -> folder.resolve(GoString.text(name.substring(path.length() + 1)))
                        .normalize());
    }
}
