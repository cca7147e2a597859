package dev.pintle.cli.command.plugin;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.plugin.PluginArchive;
import dev.pintle.plugin.PluginInstaller;
import dev.pintle.repository.SigningKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code pintle plugin package}. */
public final class PluginPackageCommand implements Command {
    private static final Flag DESTINATION = Flag.text("destination", "The folder to write to; by default this one")
            .withLetter("d");

    @Override
    public Usage usage() {
        return new Usage(
                "FOLDER",
                OperandCount.exactly(1),
                "pintle plugin package label --key release@example.com --keyring secret.gpg",
                new FlagGroup("Flags", DESTINATION),
                ProvenanceFlags.SIGNING_BY_DEFAULT);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Path folder = invocation.path(arguments.operands().get(0));
        Optional<SigningKey> key = arguments.isTurnedOff(ProvenanceFlags.SIGN)
                ? Optional.empty()
                : Optional.of(ProvenanceFlags.requireSigningKey(services.settings()));
        invocation.host().outlastSignals().run();
        PluginInstaller installer = services.pluginInstaller();
        PluginArchive archive =
                key.map(signer -> installer.pack(folder, signer)).orElseGet(() -> installer.pack(folder));
        Path shown =
                Path.of(arguments.text(DESTINATION)).resolve(archive.fileName()).normalize();
        archive.saveAs(invocation.path(shown.toString()));
        invocation.print(
                key.isPresent()
                        ? "Successfully signed. Signature written to: " + shown + ".prov\n"
                        : "WARNING: Skipping plugin signing. This is not recommended for plugins intended for distribution.\n");
        invocation.print("Successfully packaged plugin and saved it to: " + shown + "\n");
    }
}
