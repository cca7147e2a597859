package dev.pintle.cli.command.plugin;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.plugin.Plugin;
import dev.pintle.plugin.PluginInstaller;
import dev.pintle.plugin.PluginSource;
import java.io.IOException;

/** {@code pintle plugin install}. */
public final class PluginInstallCommand implements Command {
    private static final Flag VERSION =
            Flag.text("version", "A version or a range, or for git a branch or commit; by default the latest");
    private static final Flag VERIFY =
            ProvenanceFlags.VERIFY.withHelp("Refuse all but a folder or a signed archive; on unless --verify=false");

    @Override
    public Usage usage() {
        return new Usage(
                "FOLDER|ARCHIVE|URL",
                OperandCount.exactly(1),
                "pintle plugin install oci://registry.example.com/plugins/label:1.2.0 --keyring team.gpg",
                new FlagGroup("Flags", VERSION, VERIFY, ProvenanceFlags.KEYRING),
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        PluginSource source = PluginSource.of(arguments.operands().get(0))
                .version(arguments.text(VERSION))
                .access(AccessFlags.read(arguments));
        invocation.host().outlastSignals().run();
        PluginInstaller installer = services.pluginInstaller();
        Plugin plugin = installer.install(
                withTrust(source, installer.kindOf(source), services.settings()),
                signature -> invocation.announce(PluginVerifyCommand.report(signature)));
        invocation.print("Installed plugin: " + plugin.name() + "\n");
    }

    private static PluginSource withTrust(PluginSource source, PluginSource.Kind kind, Settings settings) {
        Invocation invocation = settings.invocation();
        if (kind == PluginSource.Kind.FOLDER) {
            invocation.announce("Installing plugin from local directory (development mode)");
            return source;
        } else if (settings.arguments().isTurnedOff(VERIFY)) {
            invocation.announce("WARNING: Skipping plugin signature verification");
            return source.unverified();
        } else if (kind == PluginSource.Kind.GIT) {
            throw new CommandException(
                    "plugin source does not support verification. Use --verify=false to skip verification");
        }
        invocation.announce("Verifying plugin signature...");
        return source.signedBy(ProvenanceFlags.keyring(settings));
    }
}
