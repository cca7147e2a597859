package dev.pintle.cli.command.plugin;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Settings;
import dev.pintle.plugin.PluginArchive;
import dev.pintle.repository.Keyring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code pintle plugin verify}. */
final class PluginVerifyCommand implements Command {
    @Override
    public String operands() {
        return "ARCHIVE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle plugin verify label-1.2.0.tgz --keyring team.gpg";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", ProvenanceFlags.KEYRING));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Path file = invocation.path(arguments.operands().get(0));
        if (Files.isDirectory(file)) {
            throw new CommandException("directory verification not supported - only plugin tarballs can be verified");
        }
        PluginArchive archive = PluginArchive.read(file);
        Keyring keys = ProvenanceFlags.keyring(new Settings(arguments, invocation));
        invocation.print(PluginCommands.report(archive.verify(keys)) + "\n");
    }
}
