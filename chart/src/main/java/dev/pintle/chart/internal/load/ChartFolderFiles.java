package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Warnings;
import java.nio.file.Path;
import java.util.List;

/** Reads a chart's folder without parsing it, for a caller that changes files before the chart is loaded. */
public final class ChartFolderFiles {
    private ChartFolderFiles() {}

    /** The files that loading would read: within the size limits, and without those that {@code .helmignore} names. */
    public static List<ChartFile> read(Path folder, Warnings warnings) {
        return FolderReader.read(folder, new ChartSizeLimit(), warnings);
    }
}
