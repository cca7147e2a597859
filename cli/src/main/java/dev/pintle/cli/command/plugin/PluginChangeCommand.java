package dev.pintle.cli.command.plugin;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.plugin.Plugin;
import dev.pintle.plugin.PluginException;
import dev.pintle.plugin.PluginInstaller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code pintle plugin uninstall} and {@code update}. A plugin that fails does not stop the others. */
public record PluginChangeCommand(CommandName name) implements Command {
    @Override
    public Usage usage() {
        return new Usage("PLUGIN...", OperandCount.ANY, "pintle " + name.word() + " secrets");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new CommandException("please provide plugin name to " + verb());
        }
        invocation.host().outlastSignals().run();
        PluginInstaller installer = services.pluginInstaller();
        Map<String, Plugin> byName =
                services.plugins().list().stream().collect(Collectors.toMap(Plugin::name, each -> each));
        List<String> failures = new ArrayList<>();
        for (String wanted : arguments.operands()) {
            Plugin plugin = byName.get(wanted);
            if (plugin == null) {
                failures.add("plugin: " + wanted + " not found");
            } else {
                change(plugin, installer, invocation).ifPresent(failures::add);
            }
        }
        if (!failures.isEmpty()) {
            throw new CommandException(String.join("\n", failures));
        }
    }

    /** Updates or uninstalls one plugin, and returns the error if that fails. */
    private Optional<String> change(Plugin plugin, PluginInstaller installer, Invocation invocation) {
        try {
            if (name == CommandName.PLUGIN_UPDATE) {
                installer.update(plugin);
                invocation.announce("Updated plugin: " + plugin.name());
            } else {
                installer.uninstall(plugin);
                invocation.announce("Uninstalled plugin: " + plugin.name());
            }
            return Optional.empty();
        } catch (PluginException e) {
            return Optional.of(
                    "failed to " + verb() + " plugin " + plugin.name() + ", got error (" + e.getMessage() + ")");
        }
    }

    private String verb() {
        return name == CommandName.PLUGIN_UPDATE ? "update" : "uninstall";
    }
}
