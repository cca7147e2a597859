package dev.pintle.plugin.internal.run;

import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.support.internal.process.Environment;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The variables, the working folder and the streams that plugins are given.
 *
 * @param settings the variables that {@code helm env} lists
 * @param wasmCache the folder for compiled modules, which plugins are not given
 */
public record PluginContext(
        Environment environment, Supplier<Map<String, String>> settings, Streams streams, Optional<Path> wasmCache) {
    /** The environment, with the plugin's name and folder. */
    public Map<String, String> variablesFor(InstalledPlugin plugin) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.put("HELM_PLUGIN_NAME", plugin.name());
        variables.put("HELM_PLUGIN_DIR", plugin.folder().toString());
        return variables;
    }

    /** The environment, with the plugin's name and folder, and the settings. */
    public Map<String, String> allVariablesFor(InstalledPlugin plugin) {
        Map<String, String> variables = variablesFor(plugin);
        variables.putAll(settings.get());
        return variables;
    }

    /**
     * A plugin's standard streams.
     *
     * @param areInherited whether these are the process's own, which a program can be given directly
     */
    public record Streams(InputStream in, OutputStream out, OutputStream err, boolean areInherited) {
        public static final Streams NONE = new Streams(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);
    }
}
