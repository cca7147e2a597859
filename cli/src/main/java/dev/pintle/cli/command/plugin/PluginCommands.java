package dev.pintle.cli.command.plugin;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.options.PluginService;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.plugin.PluginArchive;
import dev.pintle.plugin.PluginInstaller;
import dev.pintle.plugin.Plugins;
import dev.pintle.repository.Repositories;
import java.io.IOException;
import java.util.stream.Collectors;

/** The commands under {@code pintle plugin}. */
public final class PluginCommands {
    interface Work {
        void run(PluginInstaller installer, Plugins plugins) throws IOException;
    }

    private PluginCommands() {}

    public static Command create(CommandName name) {
        return switch (name) {
            case PLUGIN_INSTALL -> new PluginInstallCommand();
            case PLUGIN_LIST -> new PluginListCommand();
            case PLUGIN_PACKAGE -> new PluginPackageCommand();
            case PLUGIN_VERIFY -> new PluginVerifyCommand();
            default -> new PluginChangeCommand(name);
        };
    }

    static void withInstaller(Settings settings, Work work) throws IOException {
        try (Repositories repositories = RepositoryService.open(settings)) {
            Plugins plugins = PluginService.open(settings);
            work.run(PluginInstaller.of(plugins, repositories), plugins);
        }
    }

    /** For the switches that are on unless they are turned off. */
    static boolean isOff(Flag flag, Arguments arguments) {
        return arguments.has(flag) && !arguments.isOn(flag);
    }

    /** Helm's lines, with no line end after the last. */
    static String report(PluginArchive.Signature signature) {
        return signature.signers().stream()
                        .map(name -> "Signed by: " + name + "\n")
                        .collect(Collectors.joining())
                + "Using Key With Fingerprint: " + signature.fingerprint() + "\nPlugin Hash Verified: "
                + signature.digest();
    }
}
