package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.Settings;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.List;

/** {@code pintle get hooks}, {@code manifest} and {@code notes}, which print stored text. */
public record GetTextCommand(CommandName which) implements Command {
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
        return "pintle " + which.word() + " shop --revision 2";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", StoredRelease.REVISION));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        Release release = StoredRelease.read(settings);
        invocation.print(
                switch (which) {
                    case GET_HOOKS -> new ReleaseReport(release, settings).hooks();
                    case GET_NOTES -> release.notes().isEmpty() ? "" : "NOTES:\n" + release.notes() + "\n";
                    default -> release.manifest() + "\n";
                });
    }
}
