package dev.pintle.cli.command.chart;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.DependencyFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import java.nio.file.Path;

/** {@code pintle dependency update} and {@code build}. */
public record DependencyCommand(CommandName which) implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "[FOLDER]",
                new OperandCount(0, 1),
                "pintle " + which.word() + " shop --recursive",
                new FlagGroup(
                        "Flags", DependencyFlags.SKIP_REFRESH, DependencyFlags.RECURSIVE, ChartSource.SKIP_DIGEST),
                AccessFlags.REGISTRY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {

        invocation.host().outlastSignals().run();
        DependencyFlags.fill(
                invocation.workingFolder().resolve(folder(arguments)), which, services, invocation::announce);
    }

    static Path folder(Arguments arguments) {
        return Path.of(
                        arguments.operands().isEmpty()
                                ? ""
                                : arguments.operands().get(0))
                .normalize();
    }
}
