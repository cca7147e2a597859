package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.release.Release;
import java.io.IOException;

/** {@code pintle get hooks}, {@code manifest} and {@code notes}, which print stored text. */
public record GetTextCommand(CommandName which) implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle " + which.word() + " shop --revision 2",
                new FlagGroup("Flags", StoredRelease.REVISION));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Release release = StoredRelease.read(services);
        invocation.print(
                switch (which) {
                    case GET_HOOKS -> new ReleaseReport(release, services.settings()).hooks();
                    case GET_NOTES -> release.notes().isEmpty() ? "" : "NOTES:\n" + release.notes() + "\n";
                    default -> release.manifest() + "\n";
                });
    }
}
