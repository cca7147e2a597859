package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Orders the chart folders for {@code --recursive}, each after the subcharts and {@code file://} dependencies that it has. */
final class SubchartOrder {
    private final Set<Path> done = new LinkedHashSet<>();
    private final List<Path> trail = new ArrayList<>();

    private SubchartOrder() {}

    /** The folders below the root, in order. Fails for a cycle, naming its folders. */
    static List<Path> below(Path root) {
        SubchartOrder order = new SubchartOrder();
        order.visit(root);
        return List.copyOf(order.done).subList(0, order.done.size() - 1);
    }

    private void visit(Path given) {
        ChartFolder folder = ChartFolder.loadDespiteBrokenLock(given);
        Path path = real(given);
        if (trail.contains(path)) {
            throw new OperationFailure("dependency cycle: "
                    + Stream.concat(trail.stream().skip(trail.indexOf(path)), Stream.of(path))
                            .map(Path::toString)
                            .collect(Collectors.joining(" -> ")));
        } else if (!done.contains(path)) {
            trail.add(path);
            folder.declared().forEach(dependency -> folder.folderOf(dependency).ifPresent(this::visit));
            ChartFolder.subchartFiles(given).stream()
                    .filter(file -> Files.exists(file.resolve(LoadedChart.METADATA))
                            && !String.valueOf(file.getFileName()).matches("[._].*"))
                    .forEach(this::visit);
            trail.remove(path);
            done.add(path);
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }
}
