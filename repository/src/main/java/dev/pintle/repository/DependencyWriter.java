package dev.pintle.repository;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.pack.AtomicFiles;
import dev.pintle.chart.internal.pack.FolderWriter;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts gathered archives into {@code charts/}. Each file appears whole, and nothing is deleted until all are there, so
 * a kill leaves at worst an old version beside a new one.
 */
record DependencyWriter(ChartFolder folder) {
    /** Returns the files there that are no charts. */
    List<Path> write(Map<String, ChartArchive> archives, @Nullable Lock newLock) {
        Path charts = AtomicFiles.makeFolder(folder.charts());
        archives.forEach((name, archive) ->
                AtomicFiles.write(FolderWriter.inside(charts, GoString.of(name)), archive.toBytes()));
        if (newLock != null) {
            // Beside the lock, a draft that a kill left would be packaged.
            AtomicFiles.write(
                    folder.lockFile(),
                    GoString.bytes(Yaml.write(MetadataFormat.of(newLock))),
                    AtomicFiles.draftFor(charts.resolve("lock")));
        }
        List<Path> strays = new ArrayList<>();
        for (Path file : ChartFolder.subchartFiles(folder.path())) {
            if (Files.isRegularFile(file) && !archives.containsKey(String.valueOf(file.getFileName()))) {
                removeIfOutdated(file, strays);
            }
        }
        return strays;
    }

    private void removeIfOutdated(Path file, List<Path> strays) {
        try {
            if (AtomicFiles.isDraft(file)
                    || !isVendored(ChartFolder.loadChart(file).metadata().name())) {
                Files.deleteIfExists(file);
            }
        } catch (Failure notAChart) {
            strays.add(file);
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    private boolean isVendored(String name) {
        return folder.declared().stream()
                .anyMatch(dependency -> dependency.name().equals(name)
                        && dependency.repository().isEmpty());
    }
}
