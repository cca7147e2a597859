package dev.pintle.maven;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.chart.Warning;
import dev.pintle.library.Pintle;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that renders. */
abstract class ValuesMojo extends ReleaseMojo {
    /** As -f, for every chart. A file may be encrypted with SOPS. */
    @Parameter(property = "pintle.valuesFiles")
    List<File> valuesFiles = List.of();

    /** As --set, for every chart. */
    @Parameter
    List<String> set = List.of();

    /** As --set, for the command line. It wins over all other values. */
    @Parameter(property = "pintle.set")
    @Nullable
    String setLast;

    /** As --strict-values: fails on unused and duplicate keys, and on scalars that reach the output changed. */
    @Parameter(property = "pintle.strictValues", defaultValue = "false")
    boolean strictValues;

    /** The kinds of advice that are not wanted, such as unused-key. */
    @Parameter(property = "pintle.silence")
    List<String> silence = List.of();

    final ValuesCheck valuesCheck() {
        return strictValues ? ValuesCheck.STRICT : ValuesCheck.WARN;
    }

    final List<Warning.Kind> silenced() {
        return silence.stream()
                .filter(Objects::nonNull)
                .map(label -> Warning.Kind.ofAdvice(label.strip()))
                .toList();
    }

    final void configureAdvice(RenderRequest.Builder request) {
        silenced().forEach(request.checkValues(valuesCheck())::silence);
    }

    /** As in Helm, every expression wins over every file. A chart's own win over the shared ones. */
    final Values valuesOf(Pintle pintle, ChartEntry entry) {
        Values.Builder values = pintle.charts().values();
        Stream.concat(valuesFiles.stream(), entry.valuesFiles.stream())
                .forEach(file -> values.file(basedir.toPath().resolve(file.toPath())));
        Stream.of(set.stream(), entry.set.stream(), Stream.ofNullable(setLast))
                .flatMap(expressions -> expressions)
                .filter(Objects::nonNull)
                .forEach(values::set);
        return values.build();
    }
}
