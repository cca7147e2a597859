package dev.pintle.testing;

import dev.pintle.chart.Location;
import dev.pintle.testing.internal.xml.XmlElement;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a report in the formats that CI servers read. */
final class TestReportXml {
    private static final String FRAMEWORK = "helm-unittest";
    private static final String METHOD = "Helm-Validation";

    private final List<SuiteResult> suites;
    private final String date;
    private final String timeOfDay;

    TestReportXml(UnitTestReport report) {
        this.suites = report.charts().stream()
                .flatMap(chart -> Stream.concat(
                        chart.suites().stream(), chart.error().map(error -> asSuite(chart, error)).stream()))
                .toList();
        this.date = report.finished().format(DateTimeFormatter.ISO_LOCAL_DATE);
        this.timeOfDay = report.finished().truncatedTo(ChronoUnit.SECONDS).format(DateTimeFormatter.ISO_LOCAL_TIME);
    }

    private static SuiteResult asSuite(ChartResult chart, String error) {
        Path file = chart.folder().resolve("Chart.yaml");
        TestResult test = new TestResult(
                "the chart and its suites load",
                new Location(file.toString(), 1, 1),
                TestOutcome.ERRORED,
                error,
                List.of(),
                Duration.ZERO);
        return new SuiteResult(chart.name(), file, List.of(test), SuiteResult.Snapshots.NONE);
    }

    String as(UnitTestReport.Format format) {
        XmlElement root =
                switch (format) {
                    case JUNIT -> junit();
                    case NUNIT -> nunit();
                    case XUNIT -> xunit();
                    case SONAR -> sonar();
                };
        return root.document();
    }

    private XmlElement junit() {
        XmlElement root = XmlElement.root("testsuites");
        for (int id = 0; id < suites.size(); id++) {
            SuiteResult suite = suites.get(id);
            XmlElement element = root.add("testsuite")
                    .with("id", id)
                    .with("name", suite.name())
                    .with("file", suite.file())
                    .with("tests", suite.tests().size())
                    .with("failures", suite.count(TestOutcome.FAILED))
                    .with("errors", suite.count(TestOutcome.ERRORED))
                    .with("skipped", suite.count(TestOutcome.SKIPPED))
                    .with("time", seconds(suite.time()))
                    .with("timestamp", date + "T" + timeOfDay);
            for (TestResult test : suite.tests()) {
                addOutcome(
                        element.add("testcase")
                                .with("classname", classOf(suite))
                                .with("name", test.name())
                                .with("time", seconds(test.time())),
                        test);
            }
        }
        return root;
    }

    private XmlElement sonar() {
        XmlElement root = XmlElement.root("testExecutions").with("version", 1);
        Map<Path, XmlElement> files = new HashMap<>();
        for (SuiteResult suite : suites) {
            XmlElement file =
                    files.computeIfAbsent(suite.file(), path -> root.add("file").with("path", path));
            suite.tests()
                    .forEach(test -> addOutcome(
                            file.add("testCase")
                                    .with("name", test.name())
                                    .with("duration", test.time().toMillis()),
                            test));
        }
        return root;
    }

    private static void addOutcome(XmlElement element, TestResult test) {
        switch (test.outcome()) {
            case FAILED -> element.add("failure").with("message", "Failed").text(test.details());
            case ERRORED -> element.add("error").with("message", "Error").text(test.details());
            case SKIPPED -> element.add("skipped").with("message", test.message());
            case PASSED -> {}
        }
    }

    private XmlElement nunit() {
        XmlElement root = XmlElement.root("test-results")
                .with("name", FRAMEWORK)
                .with("date", date)
                .with("time", timeOfDay)
                .with(
                        "total",
                        suites.stream().mapToInt(suite -> suite.tests().size()).sum())
                .with("errors", total(TestOutcome.ERRORED))
                .with("failures", total(TestOutcome.FAILED))
                .with("skipped", total(TestOutcome.SKIPPED));
        Stream.of("inconclusive", "not-run", "ignored", "invalid").forEach(count -> root.with(count, 0));
        root.add("environment").with("nunit-version", "2.5.8.0");
        for (SuiteResult suite : suites) {
            XmlElement results = withNunitResult(root.add("test-suite"), suite.outcome(), suite.time())
                    .with("type", "TestFixture")
                    .with("name", suite.name())
                    .with("description", suite.file())
                    .add("results");
            for (TestResult test : suite.tests()) {
                XmlElement element = withNunitResult(results.add("test-case"), test.outcome(), test.time())
                        .with("name", test.name())
                        .with("description", classOf(suite) + "." + test.name());
                if (test.outcome().isFailure()) {
                    addFailure(element, test);
                } else if (test.outcome() == TestOutcome.SKIPPED) {
                    element.add("reason").add("message").text(test.message());
                }
            }
        }
        return root;
    }

    private static XmlElement withNunitResult(XmlElement element, TestOutcome outcome, Duration time) {
        return element.with("success", outcome == TestOutcome.PASSED)
                .with("executed", outcome != TestOutcome.SKIPPED)
                .with("time", seconds(time))
                .with(
                        "result",
                        outcome.isFailure() ? "Failed" : outcome == TestOutcome.SKIPPED ? "Skipped" : "Success");
    }

    private XmlElement xunit() {
        XmlElement root = XmlElement.root("assemblies");
        for (SuiteResult suite : suites) {
            XmlElement assembly = withXunitCounts(root.add("assembly"), suite)
                    .with("name", suite.file())
                    .with("config-file", suite.file())
                    .with("test-framework", FRAMEWORK)
                    .with("run-date", date)
                    .with("run-time", timeOfDay)
                    .with("errors", suite.count(TestOutcome.ERRORED));
            XmlElement collection =
                    withXunitCounts(assembly.add("collection"), suite).with("name", suite.name());
            for (TestResult test : suite.tests()) {
                XmlElement element = collection
                        .add("test")
                        .with("name", test.name())
                        .with("type", classOf(suite))
                        .with("method", METHOD)
                        .with("time", seconds(test.time()))
                        .with(
                                "result",
                                test.outcome().isFailure()
                                        ? "Fail"
                                        : test.outcome() == TestOutcome.SKIPPED ? "Skip" : "Pass");
                if (test.outcome().isFailure()) {
                    addFailure(element, test)
                            .with("exception-type", test.outcome() == TestOutcome.ERRORED ? METHOD + "-Error" : METHOD);
                } else if (test.outcome() == TestOutcome.SKIPPED) {
                    element.add("reason").text(test.message());
                }
            }
        }
        return root;
    }

    private static XmlElement withXunitCounts(XmlElement element, SuiteResult suite) {
        return element.with("total", suite.tests().size())
                .with("passed", suite.count(TestOutcome.PASSED))
                .with("failed", suite.count(TestOutcome.FAILED))
                .with("skipped", suite.count(TestOutcome.SKIPPED))
                .with("time", seconds(suite.time()));
    }

    private static XmlElement addFailure(XmlElement element, TestResult test) {
        XmlElement failure = element.add("failure");
        failure.add("message").text("Failed");
        failure.add("stack-trace").text(test.details());
        return failure;
    }

    private long total(TestOutcome outcome) {
        return suites.stream().mapToLong(suite -> suite.count(outcome)).sum();
    }

    /** A CI server groups tests by it, so a suite with no name goes by its file. */
    private static String classOf(SuiteResult suite) {
        return suite.name().isEmpty() ? suite.file().toString() : suite.name();
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.3f", time.toNanos() / 1e9);
    }
}
