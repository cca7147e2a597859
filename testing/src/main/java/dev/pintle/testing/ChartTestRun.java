package dev.pintle.testing;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.testing.internal.coverage.CoverageTracer;
import dev.pintle.testing.internal.run.SuiteFinder;
import dev.pintle.testing.internal.run.TestRenderer;
import dev.pintle.testing.internal.run.TestSchemas;
import dev.pintle.testing.internal.run.TestValues;
import dev.pintle.testing.internal.run.UnpackedChart;
import dev.pintle.testing.internal.suite.FilePatterns;
import dev.pintle.testing.internal.suite.Suite;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of one chart's suites. The tests run side by side, and their results are taken in order. */
final class ChartTestRun {
    private final UnitTests options;
    private final Path folder;
    private final Consumer<Path> onInput;
    private final TestValues values;
    private final List<SuiteResult> results = new ArrayList<>();
    private String name;
    private FailureWording wording = new FailureWording(List.of(), new Dict());

    /** The consumer hears of each suite and values file, which may lie outside the chart. */
    ChartTestRun(UnitTests options, Path folder, Consumer<Path> onInput) {
        this.options = options;
        this.folder = folder;
        this.onInput = onInput;
        this.values = new TestValues(options.workingFolder);
        this.name = folder.toString();
    }

    ChartResult run() {
        return Budget.run(() -> {
            try {
                Optional<Coverage> coverage = runSuites();
                return new ChartResult(name, folder, results, Optional.empty(), coverage);
            } catch (Failure | GoError | LimitExceeded | InvalidPathException e) {
                return new ChartResult(name, folder, results, Optional.of(wording.error(e)), Optional.empty());
            }
        });
    }

    private Optional<Coverage> runSuites() {
        LoadedChart chart = ChartLoader.load(options.workingFolder.resolve(folder), Warnings.IGNORED);
        name = GoString.text(chart.metadata().name());
        chart.missingDependencies()
                .forEach(missing -> warn(missing.name() + " is in Chart.yaml, but missing in charts/"));
        List<Path> givenFiles = givenFiles();
        Dict given = values.ofFiles(givenFiles);
        List<UnpackedChart> all = UnpackedChart.allIn(Composition.treeOf(chart), folder, options.workingFolder);
        wording = new FailureWording(all, given);

        if (given.get("sops") instanceof Dict metadata && metadata.has("mac")) {
            warn("a values file is encrypted with SOPS, and the tests get it as it is");
        }
        List<Suite> suites = new SuiteFinder(
                        options.workingFolder,
                        options.suitePatterns,
                        options.chartTestsPath,
                        givenFiles,
                        options.isStrict,
                        options.clock,
                        options.listener::warned)
                .in(inScope(testedAmong(all, chart, given)), new Workers(options.threads));
        for (Suite suite : suites) {
            onInput.accept(suite.file());
            suite.tests().forEach(test -> test.setup().valuesFiles().forEach(onInput));
        }

        ParseCache cache = new ParseCache();
        CoverageTracer tracer = options.measuresCoverage ? CoverageResults.tracerOf(inScope(all), cache) : null;
        TestSchemas schemas = options.validatesSchema && !suites.isEmpty()
                ? new TestSchemas(
                        all, options.workingFolder, options.schemaFetcher::fetch, (message, position) -> warn(message))
                : null;
        TestRenderer renderer = new TestRenderer(
                schemas == null ? chart : schemas.applyTo(chart),
                cache,
                values,
                schemas,
                new Environment(options.environment, options.workingFolder),
                options.clock,
                tracer);
        options.listener.chartStarted(name, folder);
        new SuiteRunner(options, renderer, wording).run(suites, result -> {
            results.add(result);
            options.listener.suiteFinished(result);
        });
        return Optional.ofNullable(tracer).map(counted -> CoverageResults.of(counted, chart, folder));
    }

    /** Only the top chart and the given values can turn a subchart's suites off. One that is off by its own default turns itself on in them. */
    private List<UnpackedChart> testedAmong(List<UnpackedChart> all, LoadedChart chart, Dict given) {
        Set<String> paths = Stream.of(chart, withDefaults(chart, chart.defaults()))
                .map(each -> Composition.observed(each, given, Warnings.IGNORED, (path, decision) -> {})
                        .chart())
                .flatMap(enabled -> UnpackedChart.allIn(enabled, folder, options.workingFolder).stream())
                .map(UnpackedChart::path)
                .collect(Collectors.toSet());
        return all.stream().filter(each -> paths.contains(each.path())).toList();
    }

    /** The chart with these defaults, and its subcharts with none. */
    private static LoadedChart withDefaults(LoadedChart chart, Dict defaults) {
        return new LoadedChart(
                chart.metadata(),
                defaults,
                chart.schema(),
                chart.templates(),
                chart.files(),
                chart.topFiles(),
                chart.lock(),
                chart.subcharts().stream()
                        .map(subchart -> withDefaults(subchart, new Dict()))
                        .toList(),
                chart.isPackedSubchart());
    }

    private List<UnpackedChart> inScope(List<UnpackedChart> charts) {
        return options.includesSubcharts ? charts : charts.subList(0, 1);
    }

    private List<Path> givenFiles() {
        List<Path> files = new ArrayList<>();
        for (String pattern : options.valuesPatterns) {
            List<Path> found = new FilePatterns(options.workingFolder).find(Path.of(""), pattern);
            // Reading it then says why it was not found. It may also be a pipe.
            files.addAll(found.isEmpty() ? List.of(Path.of(pattern)) : found);
        }
        files.forEach(onInput);
        return files;
    }

    private void warn(String message) {
        options.listener.warned(GoString.text(message));
    }
}
