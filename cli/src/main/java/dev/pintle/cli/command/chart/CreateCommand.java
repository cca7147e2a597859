package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Scaffold;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.HelmFolders;
import java.io.IOException;
import java.nio.file.Path;

/** {@code pintle create}. */
public final class CreateCommand implements Command {
    private static final Flag STARTER = Flag.text(
                    "starter", "A chart to copy: a name in the data folder's starters/, or an absolute path")
            .withLetter("p");
    /** Hidden, as in Helm, which takes v3 only with HELM_EXPERIMENTAL_CHART_V3. */
    private static final Flag API_VERSION =
            Flag.text("chart-api-version", "").oneOf("v2", "v3").alsoTaking("");

    @Override
    public Usage usage() {
        return new Usage(
                "FOLDER", OperandCount.exactly(1), "pintle create shop", new FlagGroup("Flags", STARTER, API_VERSION));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        if (arguments.text(API_VERSION).equals("v3")) {
            throw new CommandException(
                    "Helm's experimental chart format v3 is not supported, even with HELM_EXPERIMENTAL_CHART_V3: use v2");
        }
        invocation.print("Creating " + arguments.operands().get(0) + "\n");
        Path folder =
                invocation.path(arguments.operands().get(0)).toAbsolutePath().normalize();
        // Helm takes a final slash to mean a chart of the same name inside, and so spares a chart that is there.
        folder = arguments.operands().get(0).endsWith("/")
                ? folder.resolve(String.valueOf(folder.getFileName()))
                : folder;
        if (arguments.text(STARTER).isEmpty()) {
            for (Path file : Scaffold.create(folder)) {
                invocation.print(overwriting(file) + "\n");
            }
        } else {
            Path starters = invocation
                    .workingFolder()
                    .resolve(HelmFolders.of(invocation.environment()).data())
                    .resolve("starters");
            Scaffold.create(folder, Chart.load(starters.resolve(arguments.text(STARTER))))
                    .forEach(file -> invocation.tell(overwriting(file)));
        }
    }

    private static String overwriting(Path file) {
        return "WARNING: File \"" + file + "\" already exists. Overwriting.";
    }
}
