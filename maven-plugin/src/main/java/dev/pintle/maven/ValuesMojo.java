package dev.pintle.maven;

import dev.pintle.chart.Values;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that renders. */
abstract class ValuesMojo extends ReleaseMojo {
    /** As -f, for every chart. */
    @Parameter(property = "pintle.valuesFiles")
    List<File> valuesFiles = List.of();

    /** As --set, for every chart. */
    @Parameter
    List<String> set = List.of();

    /** As --set, for the command line. It wins over all other values. */
    @Parameter(property = "pintle.set")
    @Nullable
    String setLast;

    /** As in Helm, every expression wins over every file. A chart's own win over the shared ones. */
    final Values valuesOf(ChartEntry entry) {
        Values.Builder values = Values.builder();
        Stream.concat(valuesFiles.stream(), entry.valuesFiles.stream())
                .forEach(file -> values.file(basedir.toPath().resolve(file.toPath())));
        Stream.of(set.stream(), entry.set.stream(), Stream.ofNullable(setLast))
                .flatMap(expressions -> expressions)
                .filter(Objects::nonNull)
                .forEach(values::set);
        return values.build();
    }
}
