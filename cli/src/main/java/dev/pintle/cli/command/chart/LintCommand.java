package dev.pintle.cli.command.chart;

import dev.pintle.chart.Finding;
import dev.pintle.chart.LintReport;
import dev.pintle.chart.Linter;
import dev.pintle.chart.Location;
import dev.pintle.chart.Warning;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AdviceSettings;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.testing.FindingFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code pintle lint}. */
public final class LintCommand implements Command {
    private static final Flag STRICT = Flag.toggle("strict", "Fail on warnings too");
    private static final Flag QUIET = Flag.toggle("quiet", "Print only warnings and errors");
    private static final Flag WITH_SUBCHARTS = Flag.toggle("with-subcharts", "Also lint each chart under charts/");
    private static final Flag KUBE_VERSION =
            Flag.text("kube-version", "The Kubernetes version that templates see, and that decides what is deprecated");

    @Override
    public Usage usage() {
        return new Usage(
                "PATH...",
                OperandCount.atLeast(1),
                "pintle lint ./shop -f production.yaml --strict",
                new FlagGroup(
                        "Checks",
                        STRICT,
                        QUIET,
                        WITH_SUBCHARTS,
                        KUBE_VERSION,
                        InstallFlags.SKIP_SCHEMA,
                        FindingFlags.OUTPUT),
                ValuesFlags.CHECKED);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<String> given = arguments.operands();
        Optional<FindingFormat> format = FindingFlags.format(arguments);
        List<Warning> warnings = new ArrayList<>();
        List<LintReport> reports = linter(arguments, invocation, services)
                .onWarning(format.isPresent() ? warnings::add : warning -> invocation.tell("Warning: " + warning))
                .build()
                .lint(given.stream().map(Path::of).toList());
        boolean quiet = arguments.isOn(QUIET);
        boolean printed = false;
        if (format.isPresent()) {
            Finding.Severity least = quiet ? Finding.Severity.WARNING : Finding.Severity.INFO;
            invocation.print(format.get().write(reports, warnings, least, invocation.workingFolder()));
            invocation.out().flush();
        }
        for (int i = 0; format.isEmpty() && i < reports.size(); i++) {
            LintReport report = reports.get(i);
            if (!quiet || report.failsAt(Finding.Severity.WARNING)) {
                // A Path would lose the operand's final slash.
                print(i < given.size() ? given.get(i) : report.chart().toString(), report, quiet, invocation);
                printed = true;
            }
        }
        Finding.Severity threshold = arguments.isOn(STRICT) ? Finding.Severity.WARNING : Finding.Severity.ERROR;
        long failed =
                reports.stream().filter(report -> report.failsAt(threshold)).count();
        String summary = reports.size() + " chart(s) linted, " + failed + " chart(s) failed";
        if (failed > 0) {
            throw new CommandException(summary);
        } else if (printed) {
            invocation.print(summary + "\n");
        }
    }

    private static Linter.Builder linter(Arguments arguments, Invocation invocation, Services services) {
        Linter.Builder linter = Linter.builder();
        if (!arguments.text(KUBE_VERSION).isEmpty()) {
            linter.kubeVersion(arguments.text(KUBE_VERSION));
        }
        AdviceSettings advice = new AdviceSettings(arguments, invocation);
        advice.silenced().forEach(linter::silence);
        return linter.workingFolder(invocation.workingFolder())
                .subcharts(arguments.isOn(WITH_SUBCHARTS))
                .namespace(services.namespace())
                .values(ValuesFlags.read(services))
                .checkValues(advice.valuesCheck())
                .adviseAuthors(invocation.givesAdvice())
                .validateSchema(!arguments.isOn(InstallFlags.SKIP_SCHEMA))
                .schemaFetcher(services.schemaFetcher())
                .clock(invocation.clock());
    }

    /** Prints one chart's findings as Helm does. Their locations are Pintle's addition, and so go to standard error. */
    private static void print(String name, LintReport report, boolean quiet, Invocation invocation) throws IOException {
        invocation.print("==> Linting " + name + "\n"
                + report.refusal().map(reason -> "Error " + reason + "\n").orElse(""));
        Set<Location> told = new HashSet<>();
        for (Finding finding : report.findings()) {
            if (!quiet || finding.severity() != Finding.Severity.INFO) {
                invocation.print(finding + "\n");
                invocation.out().flush();
                finding.location()
                        .filter(location -> invocation.givesAdvice() && told.add(location))
                        .ifPresent(location -> invocation.tell(
                                finding.explanation().map(block -> "\n" + block).orElse("  in " + location)));
            }
        }
        invocation.print("\n");
    }
}
