package dev.pintle.cli.command.chart;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.testing.UnitTestReport;
import dev.pintle.testing.UnitTests;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code pintle unittest}, with the flags of the helm-unittest plugin. */
public final class UnittestCommand implements Command {
    private static final Flag FILE = Flag.text(
                    "file", "A pattern of suite files in the chart, tests/*_test.yaml by default; repeat for more")
            .withLetter("f");
    private static final Flag SUBCHARTS = Flag.toggle(
                    "with-subchart", "Run the suites of unpacked subcharts too; on by default")
            .withLetter("s");
    private static final Flag CHART_TESTS =
            Flag.text("chart-tests-path", "A folder in the chart with another chart, which renders to suites");
    private static final Flag STRICT =
            Flag.toggle("strict", "Refuse an unknown field of a suite, a test or an assertion");
    private static final Flag VALUES = Flag.text(
                    "values", "A values file for every test, or a pattern of them; repeat for more")
            .withLetter("v");
    private static final Flag UPDATE = Flag.toggle(
                    "update-snapshot", "Replace the snapshots that differ, and remove those that no test has")
            .withLetter("u");
    private static final Flag FAIL_FAST =
            Flag.toggle("failfast", "Stop at the first test that fails").withLetter("q");
    private static final Flag WATCH = Flag.toggle("watch", "Run again whenever a file changes, until Ctrl-C");
    private static final Flag PARALLEL = Flag.toggle("parallel", "Run tests side by side; on by default");
    private static final Flag WORKERS =
            Flag.of("max-workers", Flag.Type.COUNT, "How many tests run at once, or 0 for one on each core");
    private static final Flag DEBUG = Flag.toggle(
                    "debugPlugin", "Write what the templates render to into the folder .debug")
            .withLetter("d");
    private static final int MOST_WORKERS = 256;

    @Override
    public Usage usage() {
        return new Usage(
                "CHART...",
                OperandCount.atLeast(1),
                "pintle unittest ./shop --coverage",
                new FlagGroup("Suites", FILE, SUBCHARTS, CHART_TESTS, STRICT),
                new FlagGroup("Running", VALUES, InstallFlags.SKIP_SCHEMA, UPDATE, FAIL_FAST, WATCH, PARALLEL, WORKERS),
                new FlagGroup("Output", UnittestReports.FILE, UnittestReports.TYPE, GlobalFlags.COLOR_SWITCH, DEBUG),
                UnittestReports.COVERAGE_FLAGS);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        UnittestReports reports = new UnittestReports(arguments, invocation);
        UnittestOutput output =
                new UnittestOutput(invocation, services.settings().colours(), arguments.isOn(UPDATE));
        UnitTests tests = options(arguments, invocation)
                .schemaFetcher(uri -> services.schemaFetcher().fetch(uri))
                .coverage(reports.needsCoverage())
                .listener(output)
                .build();
        List<Path> charts = arguments.operands().stream().map(Path::of).toList();
        if (arguments.isOn(WATCH)) {
            tests.watch(charts, report -> {
                finish(report, tests, output, reports).ifPresent(problem -> invocation.tell("Error: " + problem));
                invocation.tell("Watching for changes. Ctrl-C ends it.");
            });
        } else {
            finish(tests.run(charts), tests, output, reports).ifPresent(problem -> {
                throw new CommandException(problem);
            });
        }
    }

    /** Returns why the run has failed, if it has. */
    private static Optional<String> finish(
            UnitTestReport report, UnitTests tests, UnittestOutput output, UnittestReports reports) {
        output.summarise(report, tests.suitePatterns());
        reports.write(report);
        return report.passed() ? reports.coverageShortfall(report) : Optional.of("the unit tests have failed");
    }

    private static UnitTests.Builder options(Arguments arguments, Invocation invocation) {
        UnitTests.Builder tests = UnitTests.builder();
        arguments.all(FILE).forEach(tests::files);
        arguments.all(VALUES).forEach(tests::values);
        long workers = Long.parseLong(arguments.last(WORKERS).orElse("0"));
        if (isOff(arguments, PARALLEL) || workers > 0) {
            tests.threads(isOff(arguments, PARALLEL) ? 1 : (int) Math.min(workers, MOST_WORKERS));
        }
        if (arguments.isOn(DEBUG)) {
            tests.debugFolder(Path.of(".debug"));
        }
        return tests.chartTestsPath(arguments.text(CHART_TESTS))
                .subcharts(!isOff(arguments, SUBCHARTS))
                .strict(arguments.isOn(STRICT))
                .validateSchema(!arguments.isOn(InstallFlags.SKIP_SCHEMA))
                .updateSnapshots(arguments.isOn(UPDATE))
                .failFast(arguments.isOn(FAIL_FAST))
                .workingFolder(invocation.workingFolder())
                .environment(invocation.environment())
                .clock(invocation.clock());
    }

    private static boolean isOff(Arguments arguments, Flag onByDefault) {
        return arguments.last(onByDefault).isPresent() && !arguments.isOn(onByDefault);
    }
}
