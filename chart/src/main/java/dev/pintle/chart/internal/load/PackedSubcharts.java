package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the charts below an archive's {@code charts/}: folders, archives, and the charts in those, at any depth. */
public final class PackedSubcharts {
    /** One for all that is unpacked for a chart, as when it is loaded. */
    private final ChartSizeLimit sizeLimit = new ChartSizeLimit();

    /**
     * In a folder's order, each with the path that it would have if the archives were folders. What does not unpack is
     * left out: the chart above it fails to load, and says why.
     */
    public List<ChartTree.Unpacked> in(Path path, InputStream archive) {
        List<ChartTree.Unpacked> found = new ArrayList<>();
        collect(path, archive, 0, found);
        return found;
    }

    private void collect(Path path, InputStream archive, int depth, List<ChartTree.Unpacked> found) {
        try {
            ChartTree.Unpacked tree = ChartTree.Unpacked.of(path, archive, sizeLimit);
            if (depth > 0) {
                found.add(tree);
            }
            for (ChartFile file : tree.files().values()) {
                String name = file.name();
                if (!name.startsWith("charts/") || depth >= ChartLoader.MAX_DEPTH) {
                    continue;
                }
                if (SlashPaths.base(name).equals(LoadedChart.METADATA)) {
                    found.add(folder(tree, SlashPaths.dir(name)));
                } else if (name.endsWith(".tgz") || name.endsWith(".tar.gz")) {
                    InputStream inner = new ByteArrayInputStream(GoString.bytes(file.content()));
                    collect(path.resolve(GoString.text(name)), inner, depth + 1, found);
                }
            }
        } catch (Failure | InvalidPathException e) {
            return;
        }
    }

    private ChartTree.Unpacked folder(ChartTree.Unpacked tree, String folder) {
        String prefix = folder + "/";
        SortedMap<String, ChartFile> files = new TreeMap<>(tree.files().comparator());
        tree.files().tailMap(prefix).values().stream()
                .takeWhile(file -> file.name().startsWith(prefix))
                .map(file -> new ChartFile(file.name().substring(prefix.length()), file.content(), file.modified()))
                .forEach(file -> {
                    sizeLimit.spend(file.name().length());
                    files.put(file.name(), file);
                });
        return new ChartTree.Unpacked(tree.path().resolve(GoString.text(folder)), files);
    }
}
