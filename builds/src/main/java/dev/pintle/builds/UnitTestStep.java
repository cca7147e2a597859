package dev.pintle.builds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.builds.internal.ChartCopies;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.library.Pintle;
import dev.pintle.testing.SuiteResult;
import dev.pintle.testing.TestOutcome;
import dev.pintle.testing.UnitTestReport;
import dev.pintle.testing.UnitTests;
import dev.pintle.testing.internal.suite.FilePatterns;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Runs each chart's helm-unittest suites, and writes a JUnit report for it.
 *
 * @param suites patterns from the chart's folder; with none, {@code tests/*_test.yaml}
 * @param ignoreFailures whether the build goes on after a test has failed
 */
public record UnitTestStep(List<String> suites, boolean updateSnapshots, Path reportsFolder, boolean ignoreFailures)
        implements ChartStep {
    @Override
    public boolean isCheck() {
        return true;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        Path file = reportsFolder.resolve("TEST-helm." + chart.name() + ".xml");
        AtomicFiles.delete(file);
        UnitTestReport report = runSuites(pintle, chart);
        if (report.passed() && report.suites().isEmpty()) {
            chart.log.warn("No unit tests in " + chart.source.folder());
            return;
        }
        Files.createDirectories(reportsFolder);
        AtomicFiles.write(
                file,
                chart.namingSources(report.toXml(UnitTestReport.Format.JUNIT)).getBytes(UTF_8));
        show(report, chart);
        if (!report.passed() && !ignoreFailures) {
            throw new BuildException("the unit tests of " + chart.name() + " failed: see above, or " + file);
        }
    }

    private UnitTestReport runSuites(Pintle pintle, BuildChart chart) throws IOException {
        UnitTests.Builder tests = UnitTests.builder()
                .workingFolder(chart.project.folder())
                .environment(chart.project.environment())
                .schemaFetcher(pintle.charts().schemaFetcher())
                .updateSnapshots(updateSnapshots)
                .listener(new UnitTests.Listener() {
                    @Override
                    public void warned(String message) {
                        chart.log.warn(message);
                    }
                });
        Path source = chart.source.folder();
        Path copy = chart.editedFolder();
        if (copy.equals(source)) {
            suites.forEach(tests::files);
            return tests.build().run(source);
        }
        for (String pattern : suites.isEmpty() ? tests.build().suitePatterns() : suites) {
            addSuites(tests, pattern, source, copy);
        }
        // The suites of subcharts have to be in the copy, even if .helmignore leaves them out of the package.
        copySubchartFiles(source, copy, file -> !Files.exists(copy.resolve(file)));
        UnitTestReport report = tests.build().run(copy);
        copySubchartFiles(copy, source, file -> file.toString().endsWith(".snap"));
        return report;
    }

    /** The chart's own suites are read from the source, so their snapshots and relative paths hold. */
    private static void addSuites(UnitTests.Builder tests, String pattern, Path source, Path copy) {
        List<Path> own = find(source, pattern);
        own.forEach(suite -> tests.files(suite.toString().replaceAll("[*?\\[]", "[$0]")));
        find(copy, pattern).stream().filter(suite -> suite.startsWith(copy)).forEach(AtomicFiles::delete);
        if (own.isEmpty() || !find(source, "charts/**/" + pattern).isEmpty()) {
            tests.files(pattern);
        }
    }

    private static List<Path> find(Path folder, String pattern) {
        return Budget.run(() -> new FilePatterns(folder).find(folder, pattern));
    }

    private static void copySubchartFiles(Path from, Path to, Predicate<Path> wanted) throws IOException {
        Path subcharts = from.resolve("charts");
        try (Stream<Path> all =
                Files.isDirectory(subcharts) ? Files.walk(subcharts, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
            for (Path file : all.filter(Files::isRegularFile)
                    .map(from::relativize)
                    .filter(wanted)
                    .toList()) {
                ChartCopies.sync(from.resolve(file), to.resolve(file));
            }
        }
    }

    private static void show(UnitTestReport report, BuildChart chart) {
        report.charts().forEach(result -> result.error().ifPresent(chart.log::error));
        for (SuiteResult suite : report.suites()) {
            suite.tests().stream()
                    .filter(test -> test.outcome().isFailure())
                    .forEach(test -> chart.log.error(suite.name() + ": " + test.name() + "\n" + test.details()));
        }
        if (report.snapshots().written() > 0) {
            chart.log.info("Snapshots written: " + report.snapshots().written());
        }
        chart.log.info("Tests run: " + report.tests().size() + ", Failures: " + count(report, TestOutcome.FAILED)
                + ", Errors: " + count(report, TestOutcome.ERRORED) + ", Skipped: " + count(report, TestOutcome.SKIPPED)
                + " in the chart " + chart.name());
    }

    private static long count(UnitTestReport report, TestOutcome outcome) {
        return report.suites().stream().mapToLong(suite -> suite.count(outcome)).sum();
    }
}
