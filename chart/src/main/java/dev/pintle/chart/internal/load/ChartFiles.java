package dev.pintle.chart.internal.load;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A chart's files by the paths that they have once it is packaged, where each subchart is a folder of its name. */
public record ChartFiles(List<Collection<ChartFile>> groups, List<LoadedChart> subcharts) {
    public static ChartFiles of(LoadedChart chart) {
        return new ChartFiles(List.of(chart.topFiles().values(), chart.files(), chart.templates()), chart.subcharts());
    }

    public Optional<String> read(String path) {
        List<String> parts = GoString.split(path, "/", 3);
        Stream<String> found = parts.size() == 3 && parts.get(0).equals("charts")
                ? subcharts.stream()
                        .filter(subchart -> subchart.metadata().name().equals(parts.get(1)))
                        .flatMap(subchart -> of(subchart).read(parts.get(2)).stream())
                : groups.stream()
                        .flatMap(Collection::stream)
                        .filter(file -> file.name().equals(path))
                        .map(ChartFile::content);
        return found.findFirst();
    }
}
