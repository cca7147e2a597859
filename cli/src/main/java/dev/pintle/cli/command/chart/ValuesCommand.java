package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Configuration;
import dev.pintle.chart.ValueHistory;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.Settings;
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
    public String operands() {
        return "CHART [--explain [KEY]]";
    }

    /** After a bare {@code --explain}, the key is an operand. */
    @Override
    public OperandCount operandCount(Arguments arguments) {
        return new OperandCount(
                1, arguments.has(EXPLAIN) && arguments.text(EXPLAIN).isEmpty() ? 2 : 1);
    }

    @Override
    public String example() {
        return "pintle values ./shop -f production.yaml --explain image.tag";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                new FlagGroup("Output", EXPLAIN, OUTPUT),
                ValuesFlags.ALL,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        List<String> operands = new ArrayList<>(arguments.operands());
        String key = operands.size() == 2 ? operands.remove(indexOfKey(operands, invocation)) : arguments.text(EXPLAIN);
        Settings settings = new Settings(arguments, invocation);
        Configuration configuration =
                configure(ChartSource.locate(operands.get(0), settings).load().requireDependencies(), settings);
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

    static Configuration configure(Chart chart, Settings settings) {
        Configuration configuration = chart.configure(ValuesFlags.read(settings.arguments(), settings.invocation()));
        configuration.warnings().forEach(warning -> settings.invocation().tell("Warning: " + warning));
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
