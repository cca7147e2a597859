package dev.pintle.plugin.internal.run;

import dev.pintle.plugin.internal.manifest.Installed;
import dev.pintle.support.internal.process.Environment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The outside world, as a plugin gets it.
 *
 * @param settings the variables that {@code helm env} lists
 */
public record Surroundings(Environment environment, Supplier<Map<String, String>> settings, Streams streams) {
    /** The environment, with the plugin's name and folder. */
    public Map<String, String> variablesFor(Installed plugin) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.put("HELM_PLUGIN_NAME", plugin.name());
        variables.put("HELM_PLUGIN_DIR", plugin.folder().toString());
        return variables;
    }

    /** The same, with the settings. */
    public Map<String, String> allVariablesFor(Installed plugin) {
        Map<String, String> variables = variablesFor(plugin);
        variables.putAll(settings.get());
        return variables;
    }
}
