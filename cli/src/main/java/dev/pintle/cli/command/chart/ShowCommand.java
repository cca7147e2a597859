package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code pintle show all}, {@code chart}, {@code crds}, {@code readme} and {@code values}. */
public record ShowCommand(CommandName which, Chart.Part part) implements Command {
    private static final Flag JSON_PATH = Flag.text("jsonpath", "Print only what this picks, such as '{.image.tag}'");

    @Override
    public Usage usage() {
        return new Usage(
                "CHART", OperandCount.exactly(1), "pintle " + which.word() + " team/shop --version 1.4.2", flags());
    }

    private List<FlagGroup> flags() {
        List<FlagGroup> groups = List.of(
                new FlagGroup("Output", JSON_PATH),
                ChartSource.FINDING,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST);
        return part == Chart.Part.VALUES ? groups : groups.subList(1, groups.size());
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Chart chart = ChartSource.locate(services).load();
        byte[] whole = chart.show(part);
        if (arguments.text(JSON_PATH).isEmpty() || whole.length == 0) {
            invocation.out().write(whole);
            return;
        }
        Optional<String> picked = chart.showValues(arguments.text(JSON_PATH));
        if (picked.isEmpty()) {
            invocation.tell("Warning: the values have nothing at " + arguments.text(JSON_PATH));
        }
        invocation.print(picked.orElse(""));
    }
}
