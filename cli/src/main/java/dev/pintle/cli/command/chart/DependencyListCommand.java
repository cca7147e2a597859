package dev.pintle.cli.command.chart;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.TabTable;
import dev.pintle.repository.DependencyReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@code pintle dependency list}. */
public final class DependencyListCommand implements Command {
    private static final int DEFAULT_WIDTH = 80;
    private static final Flag WIDTH = TabTable.WIDTH.withHelp("Where cells are cut, or 0 for nowhere; 80 by default");

    @Override
    public Usage usage() {
        return new Usage(
                "[CHART]", new OperandCount(0, 1), "pintle dependency list shop", new FlagGroup("Flags", WIDTH));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Path charts = DependencyCommand.folder(arguments).resolve("charts");
        DependencyReport report =
                DependencyReport.of(invocation.workingFolder().resolve(DependencyCommand.folder(arguments)));
        Optional<List<DependencyReport.Entry>> entries = report.entries();
        if (entries.isEmpty()) {
            invocation.print("WARNING: no dependencies at " + charts + "\n");
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NAME", "VERSION", "REPOSITORY", "STATUS")));
        entries.get()
                .forEach(entry -> rows.add(List.of(
                        entry.name(),
                        entry.version(),
                        entry.repository(),
                        entry.state().name().toLowerCase(Locale.ROOT).replace('_', ' '))));
        invocation.print(TabTable.of(rows, arguments.integer(WIDTH, DEFAULT_WIDTH)) + "\n");
        SortedMap<Path, String> oddities = new TreeMap<>();
        report.unreadable().forEach(file -> oddities.put(file, "is not a chart"));
        report.undeclared().forEach(file -> oddities.put(file, "is not in Chart.yaml"));
        oddities.forEach((file, oddity) ->
                invocation.announce("WARNING: \"" + charts.resolve(file.getFileName()) + "\" " + oddity + "."));
    }
}
