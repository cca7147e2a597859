package dev.pintle.testing.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.render.Capabilities;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.LineOrigins;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.render.TestKeys;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.testing.internal.suite.FilePatterns;
import dev.pintle.testing.internal.suite.Suite;
import dev.pintle.testing.internal.suite.SuiteReader;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds and reads the suites of a chart. Call it inside {@link Budget#run}.
 *
 * @param patterns of the suites' files, from the chart's folder
 * @param suitesChart the folder in the chart of another chart that renders to suites, or empty
 * @param warnings hears of a pattern, a folder or a file that gives no suite
 */
public record SuiteFinder(
        Path workingFolder,
        List<String> patterns,
        String suitesChart,
        List<Path> givenFiles,
        boolean isStrict,
        Clock clock,
        Consumer<String> warnings) {
    /** A file that several of the charts find, as one with an absolute pattern is, belongs to the first. */
    public List<Suite> in(List<UnpackedChart> charts, Workers workers) {
        Map<Path, Supplier<List<Suite>>> readers = new LinkedHashMap<>();
        Set<String> unmatched = new LinkedHashSet<>(patterns);
        boolean lacksSuitesChart = !suitesChart.isEmpty();
        for (UnpackedChart chart : charts) {
            for (String pattern : patterns) {
                for (Path file : filesOf(chart, pattern)) {
                    unmatched.remove(pattern);
                    readers.putIfAbsent(
                            file, () -> reader(file, chart).read(YamlDocument.textOf(workingFolder.resolve(file))));
                }
            }
            Path folder = chart.folder().resolve(suitesChart).normalize();
            if (!suitesChart.isEmpty() && Files.exists(workingFolder.resolve(folder))) {
                lacksSuitesChart = false;
                readers.putIfAbsent(folder, () -> rendered(folder, chart));
            }
        }
        Path top = charts.get(0).folder();
        if (unmatched.size() < Set.copyOf(patterns).size()) {
            unmatched.forEach(pattern -> warnings.accept("no file in " + top + " matches " + pattern));
        }
        if (lacksSuitesChart) {
            warnings.accept("there is no chart of suites at " + top.resolve(suitesChart));
        }
        Iterator<List<Suite>> read =
                workers.map(List.copyOf(readers.values()), Budget::run).iterator();
        List<Suite> suites = new ArrayList<>();
        for (Path file : readers.keySet()) {
            if (!suites.addAll(read.next())) {
                warnings.accept(file + " has no suite in it");
            }
        }
        return suites;
    }

    /** A pattern starts from the chart's folder, unless it names that folder itself, as one that a shell has completed does. */
    private List<Path> filesOf(UnpackedChart chart, String pattern) {
        FilePatterns files = new FilePatterns(workingFolder);
        List<Path> fromChart = files.find(chart.folder(), pattern);
        Path folder = workingFolder.resolve(chart.folder()).toAbsolutePath().normalize();
        Path start = workingFolder
                .resolve(FilePatterns.startOf(pattern))
                .toAbsolutePath()
                .normalize();
        boolean namesFolder = start.startsWith(folder) && !start.startsWith(folder.resolve("charts"));
        return fromChart.isEmpty() && namesFolder ? files.find(Path.of(""), pattern) : fromChart;
    }

    private SuiteReader reader(Path file, UnpackedChart chart) {
        return new SuiteReader(file, chart.path(), givenFiles, isStrict);
    }

    private List<Suite> rendered(Path folder, UnpackedChart tested) {
        Composition composition = Composition.of(
                ChartLoader.load(workingFolder.resolve(folder), Warnings.IGNORED), new Dict(), Warnings.IGNORED);
        RenderSettings settings = new RenderSettings(
                "TEST-SUITE-RELEASE",
                "NAMESPACE",
                1,
                false,
                KubeVersion.DEFAULT,
                Capabilities.builtInApiVersionsAnd(List.of()),
                clock,
                false,
                (apiVersion, kind, namespace, name) -> new Dict());
        LineOrigins origins = new LineOrigins(name -> true);
        List<Suite> suites = new ArrayList<>();
        // A suite's snapshots lie among the templates.
        TemplateEngine.renderOnly(
                        name -> !name.contains("/__snapshot__/"),
                        composition,
                        settings,
                        new ParseCache(),
                        new TestKeys(),
                        origins)
                .forEach((template, text) -> {
                    Path file = folder.resolve(GoString.text(template.substring(template.indexOf('/') + 1)));
                    suites.addAll(reader(file, tested).readRendered(text, inOutput -> {
                        Position written = requireNonNullElse(
                                origins.of(new Position(template, inOutput.line(), inOutput.column())), inOutput);
                        return new Position(inOutput.file(), written.line(), written.column());
                    }));
                });
        return suites;
    }
}
