package dev.pintle.maven;

import dev.pintle.builds.ChartValue;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts what Maven sets. In a list, it gives null for an empty element. */
final class Parameters {
    private Parameters() {}

    static @Nullable Path path(@Nullable File file) {
        return file == null ? null : file.toPath();
    }

    static List<Path> paths(List<File> files) {
        return files.stream().filter(Objects::nonNull).map(File::toPath).toList();
    }

    static List<String> texts(List<String> texts) {
        return texts.stream().filter(Objects::nonNull).toList();
    }

    static List<ChartValue> chartValues(List<String> assignments) {
        return texts(assignments).stream().map(ChartValue::parse).toList();
    }
}
