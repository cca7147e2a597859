package dev.pintle.cli.options;

import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Invocation;
import dev.pintle.plugin.Plugin;
import dev.pintle.plugin.PluginException;
import dev.pintle.plugin.Plugins;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Opens the plugins that the {@code HELM_*} variables point to. */
public final class PluginService {
    private PluginService() {}

    public static Plugins open(Settings settings) {
        Invocation invocation = settings.invocation();
        Set<String> told = ConcurrentHashMap.newKeySet();
        return Plugins.builder(invocation.environment())
                .settings(settings::variables)
                .workingFolder(invocation.workingFolder())
                .streams(
                        invocation.in(),
                        invocation.out(),
                        invocation.err(),
                        invocation.host().lendsStreams())
                .onWarning(warning -> {
                    if (told.add(warning)) {
                        invocation.tell("Warning: " + warning);
                    }
                })
                .build();
    }

    /** Those that add a command. One that has the name of a command of Helm's is left out. */
    public static List<Plugin> commands(Settings settings) {
        if (settings.invocation().variable("HELM_NO_PLUGINS").equals("1")) {
            return List.of();
        }
        try {
            return open(settings).list().stream()
                    .filter(plugin -> plugin.isCommand() && !CommandName.isHelms(plugin.name()))
                    .toList();
        } catch (PluginException e) {
            settings.invocation().tell("Warning: failed to load plugins: " + e.getMessage());
            return List.of();
        }
    }
}
