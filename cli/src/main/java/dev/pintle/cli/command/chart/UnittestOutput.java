package dev.pintle.cli.command.chart;

import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.TabTable;
import dev.pintle.cli.output.TerminalText;
import dev.pintle.testing.ChartResult;
import dev.pintle.testing.Coverage;
import dev.pintle.testing.SuiteResult;
import dev.pintle.testing.TestOutcome;
import dev.pintle.testing.TestResult;
import dev.pintle.testing.UnitTestReport;
import dev.pintle.testing.UnitTests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a run of {@code unittest} in the plugin's layout, whose summary lines scripts read. */
record UnittestOutput(Invocation invocation, Colours colours, boolean updatesSnapshots) implements UnitTests.Listener {
    @Override
    public void chartStarted(String name, Path folder) {
        print("\n### Chart [ " + colours.heading(plain(name)) + " ] " + plain(folder) + "\n");
    }

    @Override
    public void suiteFinished(SuiteResult suite) {
        String label =
                switch (suite.outcome()) {
                    case PASSED -> colours.added(" PASS ");
                    case SKIPPED -> colours.changed(" SKIP ");
                    case FAILED, ERRORED -> colours.removed(" FAIL ");
                };
        print(label + " " + plain(suite.name()) + "\t" + plain(suite.file()));
        for (TestResult test : suite.tests()) {
            if (test.outcome().isFailure()) {
                print("\t" + colours.removed("- " + plain(test.name())) + "\n\n" + indented(test.details()) + "\n");
            } else if (test.outcome() == TestOutcome.SKIPPED) {
                print("\t" + colours.changed("- SKIPPED '" + plain(test.name()) + "'") + ": " + plain(test.message()));
            }
        }
    }

    @Override
    public void chartFinished(ChartResult chart) {
        chart.error()
                .ifPresent(error ->
                        print("\n" + colours.removed("### Error: ") + " " + TerminalText.harmlessLines(error)));
        chart.coverage().ifPresent(this::printCoverage);
    }

    @Override
    public void warned(String message) {
        invocation.tell("Warning: " + plain(message));
    }

    private void printCoverage(Coverage coverage) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("COVERAGE", "LINES", "BRANCHES", "MISSED AT")));
        for (Coverage.TemplateFile file : coverage.files()) {
            rows.add(List.of(
                    plain(file.path()),
                    file.lines().toString(),
                    file.branches().toString(),
                    TerminalText.shortened(ranges(file.missedLines()), 40)));
            file.namedTemplates()
                    .forEach(named -> rows.add(List.of(
                            "  " + plain(named.name()),
                            named.lines().toString(),
                            named.branches().toString(),
                            "")));
        }
        rows.add(List.of("All", coverage.lines().toString(), coverage.branches().toString(), ""));
        print("\n" + TabTable.of(rows).lines().map(String::stripTrailing).collect(Collectors.joining("\n")));
        if (!coverage.untestedValues().isEmpty()) {
            print("\nValues that no test sets or reads:");
            coverage.untestedValues()
                    .forEach(value -> print("  " + plain(value.location().withoutColumn() + ": " + value.key())));
        }
    }

    /** Such as {@code 3-5, 9}. */
    private static String ranges(SortedSet<Integer> lines) {
        StringBuilder text = new StringBuilder();
        for (int line : lines) {
            if (!lines.contains(line - 1)) {
                text.append(text.isEmpty() ? "" : ", ").append(line);
            } else if (!lines.contains(line + 1)) {
                text.append('-').append(line);
            }
        }
        return text.toString();
    }

    void summarise(UnitTestReport report, List<String> patterns) {
        SuiteResult.Snapshots snapshots = report.snapshots();
        print("");
        printCounts(
                "Charts:", report.charts().stream().map(ChartResult::outcome).toList());
        printCounts(
                "Test Suites:",
                report.suites().stream().map(SuiteResult::outcome).toList());
        printCounts("Tests:", report.tests().stream().map(TestResult::outcome).toList());
        printCounts(
                "Snapshot:",
                Stream.concat(
                                Collections.nCopies(snapshots.passed(), TestOutcome.PASSED).stream(),
                                Collections.nCopies(snapshots.failed(), TestOutcome.FAILED).stream())
                        .toList());
        report.coverage().ifPresent(coverage -> printLine("Coverage:", coverage.total() + " of lines and branches"));
        double millis = report.time().toNanos() / 1e6;
        printLine(
                "Time:",
                millis < 1000
                        ? String.format(Locale.ROOT, "%.1fms", millis)
                        : String.format(Locale.ROOT, "%.3fs", millis / 1000));
        print("");
        tellOfSnapshots(snapshots);
        report.charts().stream()
                .filter(chart -> chart.passed() && chart.suites().isEmpty())
                .forEach(chart -> warned("no suite was found in " + chart.folder() + ": no file matches "
                        + String.join(" or ", patterns)));
    }

    private void tellOfSnapshots(SuiteResult.Snapshots snapshots) {
        if (snapshots.written() > 0) {
            invocation.tell("Snapshots written: " + snapshots.written() + ". Look them over, and commit them.");
        }
        if (snapshots.obsolete() > 0) {
            invocation.tell("Snapshots that no test has: " + snapshots.obsolete()
                    + (updatesSnapshots ? ". They were removed." : ". -u removes them."));
        }
        if (snapshots.failed() > 0 && !updatesSnapshots) {
            invocation.tell("If the changes are meant, -u updates the snapshots.");
        }
    }

    /** What has errored counts as failed too. */
    private void printCounts(String label, List<TestOutcome> outcomes) {
        long failed = outcomes.stream().filter(TestOutcome::isFailure).count();
        int errored = Collections.frequency(outcomes, TestOutcome.ERRORED);
        int skipped = Collections.frequency(outcomes, TestOutcome.SKIPPED);
        printLine(
                label,
                (failed > 0 ? colours.removed(failed + " failed") + ", " : "")
                        + (errored > 0 ? errored + " errored, " : "")
                        + Collections.frequency(outcomes, TestOutcome.PASSED) + " passed, "
                        + (skipped > 0 ? skipped + " skipped, " : "")
                        + outcomes.size() + " total");
    }

    private void printLine(String label, String text) {
        print(label + " ".repeat(13 - label.length()) + text);
    }

    private String indented(String details) {
        return TerminalText.harmlessLines(details)
                .lines()
                .map(line -> line.isEmpty()
                        ? ""
                        : "\t\t"
                                + (line.startsWith("\t\t+")
                                        ? colours.added(line)
                                        : line.matches("\t\t-(?! ).*") ? colours.removed(line) : line))
                .collect(Collectors.joining("\n"));
    }

    private void print(String line) {
        invocation.announce(line);
    }

    private static String plain(Object text) {
        return TerminalText.harmless(text.toString());
    }
}
