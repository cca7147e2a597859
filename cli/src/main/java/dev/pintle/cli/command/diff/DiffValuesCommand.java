package dev.pintle.cli.command.diff;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.chart.ValuesDiff;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.OutputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code pintle diff values}, which needs no cluster. */
public final class DiffValuesCommand implements Command {
    private static final Flag OLD_VERSION =
            Flag.text("old-version", "The version or range of OLD_CHART; by default the newest release");
    private static final Flag NEW_VERSION =
            Flag.text("new-version", "The same for NEW_CHART, which is OLD_CHART if left out");
    private static final Flag DEVEL = ChartSource.DEVEL.withHelp("Where no version is given, take prereleases too");
    private static final Flag EXIT_CODE = DiffFlags.EXIT_CODE.withHelp(
            "Exit with 2 if the defaults differ. A key of yours that needs a change always gives 1");

    @Override
    public Usage usage() {
        List<Flag> finding = new ArrayList<>(List.of(OLD_VERSION, NEW_VERSION, DEVEL));
        finding.addAll(ChartSource.FINDING_TO_RENDER.flags());
        finding.removeAll(List.of(ChartSource.VERSION, ChartSource.DEVEL));
        return new Usage(
                "OLD_CHART [NEW_CHART]",
                new OperandCount(1, 2),
                "pintle diff values example/shop --old-version 1.4.2 --new-version ^2 -f production.yaml",
                new FlagGroup("Output", OutputFormat.FLAG, EXIT_CODE, GlobalFlags.COLOR_SWITCH, DiffFlags.NO_COLOR),
                ValuesFlags.ALL,
                new FlagGroup("Finding the charts, each a path, REPO/NAME, a URL or oci://HOST/PATH", finding),
                AccessFlags.ANY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<String> operands = arguments.operands();
        if (operands.size() == 1 && arguments.text(OLD_VERSION).isBlank()) {
            throw new CommandException("give a second chart, or --old-version to compare two versions of this one");
        }
        String oldName = operands.get(0).strip();
        String newName = operands.get(operands.size() - 1).strip();
        refuseOneLoginForTwoServers(oldName, newName, services);
        Values values = ValuesFlags.read(services);
        Chart oldChart = load(oldName, OLD_VERSION, services);
        Chart newChart = load(newName, NEW_VERSION, services);
        ValuesDiff diff = oldChart.diffValues(newChart, values);

        ValuesDiffReport report = new ValuesDiffReport(oldChart, newChart, diff);
        Colours colours = arguments.isOn(DiffFlags.NO_COLOR)
                ? new Colours(false)
                : services.settings().colours();
        OutputFormat.of(arguments).print(invocation, report::data, () -> report.text(colours));
        invocation.out().flush();
        long broken = report.keysToChange();
        if (broken > 0) {
            throw new CommandException(broken + " of your keys " + (broken == 1 ? "needs" : "need") + " a change for "
                    + newChart.name() + " " + newChart.version());
        } else if (arguments.isOn(EXIT_CODE) && !diff.changes().isEmpty()) {
            throw new CommandException("the defaults differ", 2);
        }
    }

    private static Chart load(String name, Flag versionFlag, Services services) {
        String version = services.arguments().text(versionFlag).strip();
        if (!version.isEmpty() && !ChartSource.hasVersions(name, services)) {
            throw new CommandException("--" + versionFlag.name()
                    + " picks a chart in a repository or a registry, and not a path or an archive's URL");
        }
        return ChartSource.locate(name, version, services).load();
    }

    private static void refuseOneLoginForTwoServers(String first, String second, Services services) {
        Arguments arguments = services.arguments();
        if ((arguments.has(AccessFlags.USERNAME) || arguments.has(AccessFlags.PASSWORD))
                && !arguments.isOn(AccessFlags.PASS_CREDENTIALS)
                && Stream.of(first, second)
                                .flatMap(name -> ChartSource.serverOf(name, services).stream())
                                .distinct()
                                .count()
                        > 1) {
            throw new CommandException(
                    "--username and --password would go to two servers. Store each login with 'repo add' or"
                            + " 'registry login', or add --pass-credentials");
        }
    }
}
