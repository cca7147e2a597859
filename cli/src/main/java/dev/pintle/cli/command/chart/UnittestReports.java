package dev.pintle.cli.command.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.OutputFile;
import dev.pintle.testing.Coverage;
import dev.pintle.testing.UnitTestReport;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The report and the coverage file of {@code unittest}. Its flags are checked before any test runs. */
final class UnittestReports {
    static final Flag FILE = Flag.text("output-file", "Write a report for a CI server to this file")
            .withLetter("o");
    static final Flag TYPE = Flag.text("output-type", "The report's format: JUnit, NUnit, Sonar, or XUnit by default")
            .withLetter("t");

    private static final Flag COVERAGE =
            Flag.toggle("coverage", "Show which lines, branches and values the tests have missed");
    private static final Flag COVERAGE_FILE = Flag.text("coverage-file", "Write the coverage to this file");
    private static final Flag COVERAGE_FORMAT = Flag.text(
                    "coverage-format",
                    "That file's format; by default html for .html, cobertura for .xml, and else lcov")
            .oneOf("lcov", "cobertura", "html");
    private static final Flag FAIL_UNDER =
            Flag.of("fail-under", Flag.Type.NUMBER, "Fail if less than this percentage of lines and branches has run");
    static final FlagGroup COVERAGE_FLAGS =
            new FlagGroup("Coverage", COVERAGE, COVERAGE_FILE, COVERAGE_FORMAT, FAIL_UNDER);

    private final Arguments arguments;
    private final Invocation invocation;
    private final UnitTestReport.Format format;
    private final double leastPercent;

    UnittestReports(Arguments arguments, Invocation invocation) {
        this.arguments = arguments;
        this.invocation = invocation;
        String type = arguments.last(TYPE).orElse("XUnit");
        this.format = Stream.of(UnitTestReport.Format.values())
                .filter(each -> each.name().equalsIgnoreCase(type))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "invalid output type \"" + type + "\": it must be JUnit, NUnit, XUnit or Sonar"));
        this.leastPercent = Double.parseDouble(arguments.last(FAIL_UNDER).orElse("0"));
        if (leastPercent < 0 || leastPercent > 100) {
            throw new CommandException("--fail-under must be a percentage, from 0 to 100");
        } else if (arguments.last(COVERAGE_FORMAT).isPresent()
                && arguments.text(COVERAGE_FILE).isEmpty()) {
            throw new CommandException("--coverage-format needs --coverage-file");
        } else if (!arguments.text(FILE).isEmpty()
                && invocation
                        .path(arguments.text(FILE))
                        .normalize()
                        .equals(invocation.path(arguments.text(COVERAGE_FILE)).normalize())) {
            throw new CommandException("--output-file and --coverage-file name the same file");
        } else if (arguments.last(TYPE).isPresent() && arguments.text(FILE).isEmpty()) {
            // The plugin allows it, so scripts have it.
            invocation.tell("Warning: --output-type writes no report without --output-file");
        }
    }

    boolean needsCoverage() {
        return arguments.isOn(COVERAGE)
                || !arguments.text(COVERAGE_FILE).isEmpty()
                || arguments.last(FAIL_UNDER).isPresent();
    }

    void write(UnitTestReport report) {
        if (!arguments.text(FILE).isEmpty()) {
            OutputFile.write(arguments.text(FILE), report.toXml(format).getBytes(UTF_8), invocation);
        }
        if (!arguments.text(COVERAGE_FILE).isEmpty()) {
            report.coverage()
                    .ifPresent(coverage -> OutputFile.write(
                            arguments.text(COVERAGE_FILE),
                            coverage.format(coverageFormat()).getBytes(UTF_8),
                            invocation));
        }
    }

    Optional<String> coverageShortfall(UnitTestReport report) {
        return report.coverage()
                .map(Coverage::total)
                .filter(share -> !share.isAtLeast(leastPercent))
                .map(share -> "the coverage is " + share + ", which is under " + arguments.text(FAIL_UNDER) + "%");
    }

    private Coverage.Format coverageFormat() {
        String file = arguments.text(COVERAGE_FILE).toLowerCase(Locale.ROOT);
        String name = arguments
                .last(COVERAGE_FORMAT)
                .orElse(file.matches("(?s).*\\.html?") ? "html" : file.endsWith(".xml") ? "cobertura" : "lcov");
        return Coverage.Format.valueOf(name.toUpperCase(Locale.ROOT));
    }
}
