package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.Release;
import java.io.IOException;

/** {@code pintle get values}. */
public final class GetValuesCommand implements Command {
    private static final Flag ALL =
            Flag.toggle("all", "Include the chart's defaults").withLetter("a");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle get values shop -o yaml > current.yaml",
                new FlagGroup("Flags", ALL, StoredRelease.REVISION, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Release release = StoredRelease.read(services);
        boolean all = arguments.isOn(ALL);
        Object values = all ? release.computedValues().toMap() : release.toMap().get("config");
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> values,
                        () -> (all ? "COMPUTED" : "USER-SUPPLIED") + " VALUES:\n" + Formats.yaml(values));
    }
}
