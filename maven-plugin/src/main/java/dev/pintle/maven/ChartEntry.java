package dev.pintle.maven;

import dev.pintle.builds.BuildException;
import dev.pintle.builds.ChartSource;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One element of the parameter {@code charts}. Maven sets the fields. */
public final class ChartEntry {
    @Nullable
    File directory;

    @Nullable
    String releaseName;

    List<File> valuesFiles = List.of();
    List<String> set = List.of();
    List<String> chartValues = List.of();

    ChartSource toSource() {
        if (directory == null) {
            throw new BuildException("each <chart> in <charts> needs a <directory>");
        }
        return new ChartSource(
                directory.toPath(),
                releaseName,
                Parameters.paths(valuesFiles),
                Parameters.texts(set),
                Parameters.chartValues(chartValues));
    }
}
