package dev.pintle.plugin;

import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest.PluginType;
import java.nio.file.Path;

/** An installed plugin, as its plugin.yaml describes it. Immutable. Text that is absent is empty. */
public final class Plugin {
    final InstalledPlugin installed;

    Plugin(InstalledPlugin installed) {
        this.installed = installed;
    }

    public String name() {
        return installed.manifest().name();
    }

    public String version() {
        return installed.manifest().version();
    }

    /** {@code cli/v1}, {@code getter/v1} or {@code postrenderer/v1}. */
    public String type() {
        return installed.manifest().type().name();
    }

    /** {@code v1}, or {@code legacy} for the schema of Helm 3. */
    public String apiVersion() {
        return installed.manifest().isLegacy() ? "legacy" : "v1";
    }

    public String sourceUrl() {
        return installed.manifest().sourceUrl();
    }

    public Path folder() {
        return installed.folder();
    }

    /** Whether it can be {@link Plugins#run run} as a command. */
    public boolean isCommand() {
        return installed.manifest().type() instanceof PluginType.Command;
    }

    /** A command's name and operands. */
    public String usage() {
        return command().usage();
    }

    public String shortHelp() {
        return command().shortHelp();
    }

    public String longHelp() {
        return command().longHelp();
    }

    private PluginType.Command command() {
        return installed.manifest().type() instanceof PluginType.Command command
                ? command
                : new PluginType.Command("", "", "", false);
    }

    @Override
    public String toString() {
        return (name() + " " + version()).strip();
    }
}
