package dev.pintle.testing.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a chart's schemas once for all tests. A test should not need the network, so what a schema refers to is first sought in the
 * charts' folders, where it lies until it is published. A schema that cannot be used fails each test, as it would an install.
 */
public final class TestSchemas implements ValuesSchema.Fetcher {
    private static final Pattern ID_FOLDER = Pattern.compile("\"\\$id\"\\s*+:\\s*+\"([^\"]*/)[^\"/]*+\"");

    private final ValuesSchema.Fetcher fetcher;
    private final Warnings warnings;

    /** By the start of their files' URLs: that of the schema's {@code $id}, and a dependency's {@code file://} repository. */
    private final Map<String, Path> folders = new LinkedHashMap<>();

    /** Kept so that each test need not wait for the same server again. */
    private final Map<URI, IOException> failures = new ConcurrentHashMap<>();

    public TestSchemas(
            List<UnpackedChart> charts, Path workingFolder, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        this.fetcher = fetcher;
        this.warnings = warnings;
        List<Dependency> dependencies = requireNonNullElse(charts.get(0).chart().dependencies(), List.of());
        for (UnpackedChart chart : charts) {
            LoadedChart source = chart.chart().source();
            Path folder = workingFolder.resolve(chart.folder()).toAbsolutePath().normalize();
            ChartFile schema = source.topFiles().get(LoadedChart.SCHEMA);
            Matcher id = ID_FOLDER.matcher(schema == null ? "" : schema.content());
            if (id.find()) {
                folders.putIfAbsent(GoString.text(id.group(1)), folder);
            }
            dependencies.stream()
                    .filter(dependency -> dependency.repository().startsWith("file://")
                            && chart.path().equals(charts.get(0).path() + "/charts/" + dependency.key()))
                    .forEach(dependency -> folders.putIfAbsent(
                            GoString.text(GoString.trimSuffix(dependency.repository(), "/")) + "/", folder));
        }
    }

    public LoadedChart applyTo(LoadedChart chart) {
        return new LoadedChart(
                chart.metadata(),
                chart.defaults(),
                compiled(chart),
                chart.templates(),
                chart.files(),
                chart.topFiles(),
                chart.lock(),
                chart.subcharts().stream().map(this::applyTo).toList(),
                chart.isPackedSubchart());
    }

    private @Nullable ValuesSchema compiled(LoadedChart chart) {
        ValuesSchema schema = chart.schema();
        if (schema == null) {
            return null;
        }
        try {
            return schema.withReferences(this, warnings);
        } catch (Failure | LimitExceeded | StackOverflowError e) {
            return schema;
        }
    }

    @Override
    public byte[] fetch(URI uri) throws IOException {
        IOException earlier = failures.get(uri);
        if (earlier != null) {
            throw earlier;
        }
        String url = uri.toString();
        for (Map.Entry<String, Path> folder : folders.entrySet()) {
            if (url.startsWith(folder.getKey())) {
                Path file = folder.getValue()
                        .resolve(url.substring(folder.getKey().length()))
                        .normalize();
                if (file.startsWith(folder.getValue()) && Files.isRegularFile(file)) {
                    return GoString.bytes(YamlDocument.textOf(file));
                }
            }
        }
        try {
            return fetcher.fetch(uri);
        } catch (IOException e) {
            failures.put(uri, e);
            throw e;
        }
    }
}
