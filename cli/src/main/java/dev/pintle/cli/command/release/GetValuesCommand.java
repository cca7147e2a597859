package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.List;

/** {@code pintle get values}. */
public final class GetValuesCommand implements Command {
    private static final Flag ALL =
            Flag.toggle("all", "Include the chart's defaults").withLetter("a");

    @Override
    public String operands() {
        return "RELEASE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle get values shop -o yaml > current.yaml";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", ALL, StoredRelease.REVISION, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Release release = StoredRelease.read(new Settings(arguments, invocation));
        boolean all = arguments.isOn(ALL);
        Object values = all ? release.computedValues().toMap() : release.toMap().get("config");
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> values,
                        () -> (all ? "COMPUTED" : "USER-SUPPLIED") + " VALUES:\n" + Formats.yaml(values));
    }
}
