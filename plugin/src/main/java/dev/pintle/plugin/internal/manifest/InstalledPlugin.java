package dev.pintle.plugin.internal.manifest;

import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;

/** A plugin in its folder. */
public record InstalledPlugin(Path folder, PluginManifest manifest) {
    public static InstalledPlugin load(Path folder) {
        try {
            return new InstalledPlugin(folder, ManifestReader.read(folder.resolve(PluginManifest.FILE)));
        } catch (OperationFailure e) {
            throw e.during("failed to load plugin \"" + folder + "\"");
        }
    }

    public String name() {
        return manifest.name();
    }
}
