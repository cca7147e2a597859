package dev.pintle.testing;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** The results of a run of {@link UnitTests}. */
public record UnitTestReport(List<ChartResult> charts, ZonedDateTime finished, Duration time) {
    /** The XML formats that CI servers read. */
    public enum Format {
        JUNIT,
        /** NUnit 2.5. */
        NUNIT,
        /** xUnit.net 2. */
        XUNIT,
        /** SonarQube's generic test executions. */
        SONAR
    }

    public UnitTestReport {
        charts = List.copyOf(charts);
    }

    public boolean passed() {
        return charts.stream().allMatch(ChartResult::passed);
    }

    public List<SuiteResult> suites() {
        return charts.stream().flatMap(chart -> chart.suites().stream()).toList();
    }

    public List<TestResult> tests() {
        return suites().stream().flatMap(suite -> suite.tests().stream()).toList();
    }

    public SuiteResult.Snapshots snapshots() {
        return suites().stream()
                .map(SuiteResult::snapshots)
                .reduce(SuiteResult.Snapshots.NONE, SuiteResult.Snapshots::plus);
    }

    /** Of all charts together. Empty if it was measured for none. */
    public Optional<Coverage> coverage() {
        return charts.stream().flatMap(chart -> chart.coverage().stream()).reduce(Coverage::plus);
    }

    /** A chart that could not be run is a suite with one errored test there, so that a CI server shows it. */
    public String toXml(Format format) {
        return new TestReportXml(this).as(format);
    }
}
