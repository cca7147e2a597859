package dev.pintle.testing.internal.suite;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.testing.internal.yaml.Fields;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a suite or a test says about how to render. A text that is not given is empty.
 *
 * @param valuesFiles weakest first
 * @param sets one map of values for each key of {@code set}, weakest first
 * @param apiVersions null if a test turns the suite's off
 * @param postRenderer the program and its arguments, or empty
 */
public record TestSetup(
        List<Path> valuesFiles,
        List<Dict> sets,
        Release release,
        String chartVersion,
        String appVersion,
        String kubeMajor,
        String kubeMinor,
        @Nullable List<String> apiVersions,
        FakeCluster cluster,
        List<String> postRenderer) {
    /** The fields of {@code .Release}. */
    public record Release(String name, String namespace, int revision, boolean isUpgrade) {}

    /** Values files are found from the suite's folder. */
    static TestSetup read(Fields fields, Path suiteFile) {
        Fields release = fields.map("release");
        Fields chart = fields.map("chart");
        Fields capabilities = fields.map("capabilities");
        Fields program = fields.map("postRenderer");
        List<String> arguments = program.texts("args");
        boolean turnsApiVersionsOff =
                !capabilities.has("apiVersions") && capabilities.keys().contains("apiVersions");
        return new TestSetup(
                fields.texts("values").stream()
                        .map(name -> beside(suiteFile, name, fields.positionOf("values")))
                        .toList(),
                fields.dict("set").entries().stream()
                        .map(entry -> SetKey.expand(entry.getKey(), entry.getValue()))
                        .toList(),
                new Release(
                        release.text("name"),
                        release.text("namespace"),
                        release.integer("revision").orElse(0),
                        release.isOn("upgrade")),
                chart.text("version"),
                chart.text("appVersion"),
                capabilities.text("majorVersion"),
                capabilities.text("minorVersion"),
                turnsApiVersionsOff ? null : capabilities.texts("apiVersions"),
                FakeCluster.read(fields.map("kubernetesProvider")),
                program.text("cmd").isEmpty() ? List.of() : joined(List.of(program.text("cmd")), arguments));
    }

    private static Path beside(Path suiteFile, String name, Position position) {
        try {
            return suiteFile.resolveSibling(GoString.text(name)).normalize();
        } catch (InvalidPathException e) {
            throw new Failure("invalid file name: " + e.getReason(), position, e);
        }
    }

    /** A test's setup over its suite's. The files of the command line come between theirs. */
    TestSetup over(TestSetup suite, List<Path> givenFiles) {
        return new TestSetup(
                joined(joined(suite.valuesFiles, givenFiles), valuesFiles),
                joined(suite.sets, sets),
                new Release(
                        or(release.name, suite.release.name),
                        or(release.namespace, suite.release.namespace),
                        release.revision != 0 ? release.revision : suite.release.revision,
                        release.isUpgrade || suite.release.isUpgrade),
                or(chartVersion, suite.chartVersion),
                or(appVersion, suite.appVersion),
                or(kubeMajor, suite.kubeMajor),
                or(kubeMinor, suite.kubeMinor),
                apiVersions == null ? null : joined(apiVersions, requireNonNullElse(suite.apiVersions, List.of())),
                cluster.with(suite.cluster),
                postRenderer.isEmpty() ? suite.postRenderer : postRenderer);
    }

    public static String or(String text, String fallback) {
        return text.isEmpty() ? fallback : text;
    }

    static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
