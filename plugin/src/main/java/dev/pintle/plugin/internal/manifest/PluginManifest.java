package dev.pintle.plugin.internal.manifest;

/** A plugin.yaml of either schema. Text that is absent is empty. */
public record PluginManifest(
        String name, String version, boolean isLegacy, String sourceUrl, Role role, Launch runtime) {
    public static final String FILE = "plugin.yaml";
}
