package dev.pintle.cli.command.chart;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.DependencyFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Settings;
import java.nio.file.Path;
import java.util.List;

/** {@code pintle dependency update} and {@code build}. */
public record DependencyCommand(CommandName which) implements Command {
    @Override
    public String operands() {
        return "[FOLDER]";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return new OperandCount(0, 1);
    }

    @Override
    public String example() {
        return "pintle " + which.word() + " shop --recursive";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                new FlagGroup(
                        "Flags", DependencyFlags.SKIP_REFRESH, DependencyFlags.RECURSIVE, ChartSource.SKIP_DIGEST),
                AccessFlags.REGISTRY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {

        invocation.host().outlastSignals().run();
        DependencyFlags.fill(
                invocation.workingFolder().resolve(folder(arguments)),
                which,
                new Settings(arguments, invocation),
                invocation::announce);
    }

    static Path folder(Arguments arguments) {
        return Path.of(
                        arguments.operands().isEmpty()
                                ? ""
                                : arguments.operands().get(0))
                .normalize();
    }
}
