package dev.pintle.cli.command.plugin;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.plugin.PluginArchive;
import dev.pintle.repository.Keyring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code pintle plugin verify}. */
public final class PluginVerifyCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "ARCHIVE",
                OperandCount.exactly(1),
                "pintle plugin verify label-1.2.0.tgz --keyring team.gpg",
                new FlagGroup("Flags", ProvenanceFlags.KEYRING));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Path file = invocation.path(arguments.operands().get(0));
        if (Files.isDirectory(file)) {
            throw new CommandException("directory verification not supported - only plugin tarballs can be verified");
        }
        PluginArchive archive = PluginArchive.read(file);
        Keyring keys = ProvenanceFlags.keyring(services.settings());
        invocation.print(report(archive.verify(keys)) + "\n");
    }

    /** Helm's lines about a verified plugin, with no line end after the last. */
    static String report(PluginArchive.Signature signature) {
        return ProvenanceFlags.report(signature.signers(), signature.fingerprint(), "Plugin", signature.digest());
    }
}
