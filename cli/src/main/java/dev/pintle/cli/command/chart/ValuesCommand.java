package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Configuration;
import dev.pintle.chart.ValueHistory;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** {@code pintle values}. */
public final class ValuesCommand implements Command {
    private static final Flag EXPLAIN = Flag.text(
                    "explain", "Say where each value came from and what it overrode; with a key, only for that")
            .implying("");
    private static final Flag OUTPUT = Flag.text("output", "The format; by default YAML, or text for --explain")
            .withLetter("o")
            .oneOf("yaml", "json");

    @Override
    public Usage usage() {
        return new Usage(
                "CHART [--explain [KEY]]",
                new OperandCount(1, 2),
                "pintle values ./shop -f production.yaml --explain image.tag",
                new FlagGroup("Output", EXPLAIN, OUTPUT),
                ValuesFlags.ALL,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY);
    }

    /** After a bare {@code --explain}, the key is an operand. */
    @Override
    public OperandCount operandCount(Arguments arguments) {
        return new OperandCount(
                1, arguments.has(EXPLAIN) && arguments.text(EXPLAIN).isEmpty() ? 2 : 1);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        List<String> operands = new ArrayList<>(arguments.operands());
        String key = operands.size() == 2 ? operands.remove(indexOfKey(operands, invocation)) : arguments.text(EXPLAIN);
        Configuration configuration =
                configure(ChartSource.locate(operands.get(0), services).load().requireDependencies(), services);
        OutputFormat format = OutputFormat.of(arguments);
        if (!arguments.has(EXPLAIN)) {
            Map<String, ?> values = configuration.values().toMap();
            invocation.print(format == OutputFormat.JSON ? Formats.json(values) + "\n" : Formats.yaml(values));
            return;
        }
        List<ValueHistory> histories = key.isEmpty() ? configuration.histories() : configuration.histories(key);
        if (histories.isEmpty() && !key.isEmpty()) {
            throw new CommandException(
                    "nothing sets " + key + ": neither the chart, an enabled subchart nor the given values");
        }
        format.print(
                invocation,
                () -> ValueOriginsReport.data(histories),
                () -> ValueOriginsReport.text(histories, !key.isEmpty()));
    }

    static Configuration configure(Chart chart, Services services) {
        Configuration configuration = chart.configure(ValuesFlags.read(services));
        configuration.warnings().forEach(warning -> services.invocation().tell("Warning: " + warning));
        return configuration;
    }

    /** The key is optional, so the parser has taken it for an operand. */
    private static int indexOfKey(List<String> operands, Invocation invocation) {
        return Collections.indexOfSubList(invocation.arguments(), List.of("--explain", operands.get(0))) >= 0
                        && Collections.indexOfSubList(invocation.arguments(), List.of("--explain", operands.get(1))) < 0
                ? 0
                : 1;
    }
}
