package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** Loads a chart from the class path. Call it inside {@link Budget#run}. */
public final class ClassPathCharts {
    private ClassPathCharts() {}

    /** A jar need not have entries for its folders, so a folder is found by its Chart.yaml. */
    public static LoadedChart load(String given, ClassLoader loader, boolean allowsOutwardLinks, Warnings warnings) {
        String name = given.replaceAll("^/+|/+$", "");
        URL metadata = loader.getResource(name + "/" + LoadedChart.METADATA);
        try (InputStream archive = metadata == null ? loader.getResourceAsStream(name) : null) {
            if (metadata != null) {
                return loadFolder(metadata, allowsOutwardLinks, warnings);
            } else if (archive == null) {
                throw new Failure(GoString.of(
                        "the class path has neither " + name + "/" + LoadedChart.METADATA + " nor an archive " + name));
            }
            return ChartLoader.load(name, archive, warnings);
        } catch (IOException | URISyntaxException | FileSystemNotFoundException e) {
            throw new Failure(GoString.of("cannot read " + name + " from the class path: " + e.getMessage()), null, e);
        }
    }

    private static LoadedChart loadFolder(URL metadata, boolean allowsOutwardLinks, Warnings warnings)
            throws IOException, URISyntaxException {
        if (!metadata.getProtocol().equals("jar")) {
            Path folder = requireNonNull(Path.of(metadata.toURI()).getParent());
            if (!allowsOutwardLinks) {
                OutwardLinks.refuseIn(folder);
            }
            return ChartLoader.load(folder, warnings);
        }
        JarURLConnection entry = (JarURLConnection) metadata.openConnection();
        // One that is opened by its path is this call's own, and no other thread can close it.
        try (FileSystem jar =
                FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
            return ChartLoader.load(
                    requireNonNull(jar.getPath(entry.getEntryName()).getParent()), warnings);
        }
    }
}
