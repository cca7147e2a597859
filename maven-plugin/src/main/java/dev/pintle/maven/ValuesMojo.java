package dev.pintle.maven;

import dev.pintle.builds.ValuesOptions;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that renders. */
abstract class ValuesMojo extends ReleaseMojo {
    /** As -f, for every chart. A file may be encrypted with SOPS. */
    @Parameter(property = "pintle.valuesFiles")
    List<File> valuesFiles = List.of();

    /** As --set, for every chart. It does not change the package, as chartValues does. */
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

    final ValuesOptions values() {
        return new ValuesOptions(
                Parameters.paths(valuesFiles),
                Parameters.texts(set),
                Stream.ofNullable(setLast).toList(),
                strictValues,
                Parameters.texts(silence));
    }
}
