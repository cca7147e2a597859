package dev.pintle.chart;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.pack.FolderWriter;
import dev.pintle.chart.internal.pack.StarterCharts;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts a new chart, which takes its name from its folder. As in Helm, files that are in the way are replaced. */
public final class Scaffold {
    private static final String NAME_RULE = "^[a-zA-Z0-9._-]+$";
    private static final int MAX_NAME_LENGTH = 250;

    private Scaffold() {}

    /**
     * Writes a chart for a web application, and returns the files that it replaced.
     *
     * @throws ChartException if the name is not fit for a chart, or the folder's parent does not exist
     */
    public static List<Path> create(Path folder) {
        return ChartException.guard(() -> {
            List<Path> replaced = FolderWriter.overwrite(folder, StarterCharts.builtIn(nameOf(folder)));
            AtomicFiles.makeFolder(folder.resolve("charts"));
            return replaced;
        });
    }

    /** The same from a starter, in whose templates and values {@code <CHARTNAME>} stands for the name. */
    public static List<Path> create(Path folder, Chart starter) {
        return ChartException.guard(
                () -> FolderWriter.overwrite(folder, StarterCharts.from(starter.loaded(), nameOf(folder))));
    }

    private static String nameOf(Path folder) {
        Path place = folder.toAbsolutePath().normalize();
        String name = String.valueOf(requireNonNullElse(place.getFileName(), ""));
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new Failure("chart name must be between 1 and " + MAX_NAME_LENGTH + " characters");
        } else if (!name.matches(NAME_RULE)) {
            throw new Failure("chart name must match the regular expression \"" + NAME_RULE + "\"");
        } else if (!Files.isDirectory(AtomicFiles.folderOf(place))) {
            throw new Failure(GoString.of("stat " + place.getParent() + ": no such file or directory"));
        } else if (Files.isRegularFile(place)) {
            throw new Failure(GoString.of("file " + place + " already exists and is not a directory"));
        }
        return name;
    }
}
