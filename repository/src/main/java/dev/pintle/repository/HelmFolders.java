package dev.pintle.repository;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Where Helm keeps its files, by its {@code HELM_*} variables, the XDG variables and the system's custom. Immutable. */
public final class HelmFolders {
    private static final String SYSTEM = System.getProperty("os.name", "");

    private final Map<String, String> variables;

    private HelmFolders(Map<String, String> variables) {
        this.variables = variables;
    }

    /** The folders that Helm would use with these environment variables. */
    public static HelmFolders of(Map<String, String> environment) {
        return new HelmFolders(Map.copyOf(environment));
    }

    public Path cache() {
        return home("CACHE", ".cache", "Library/Caches", "TEMP");
    }

    public Path config() {
        return home("CONFIG", ".config", "Library/Preferences", "APPDATA");
    }

    public Path data() {
        return home("DATA", ".local/share", "Library", "APPDATA");
    }

    /** The file that lists repositories. */
    public Path repositoryConfig() {
        return named("HELM_REPOSITORY_CONFIG", config().resolve("repositories.yaml"));
    }

    /** The folder of their indexes. */
    public Path repositoryCache() {
        return named("HELM_REPOSITORY_CACHE", cache().resolve("repository"));
    }

    /** The folder of downloaded charts. */
    public Path contentCache() {
        return named("HELM_CONTENT_CACHE", cache().resolve("content"));
    }

    /** The folders of plugins. New ones go into the first. */
    public List<Path> plugins() {
        List<Path> named = Arrays.stream(variable("HELM_PLUGINS").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .toList();
        return named.isEmpty() ? List.of(data().resolve("plugins")) : named;
    }

    /** The file of registry logins. */
    public Path registryConfig() {
        return named("HELM_REGISTRY_CONFIG", config().resolve("registry/config.json"));
    }

    private Path named(String variable, Path standard) {
        return variable(variable).isEmpty() ? standard : Path.of(variable(variable));
    }

    private Path home(String kind, String onLinux, String onMac, String windowsVariable) {
        Path system = SYSTEM.startsWith("Windows")
                ? Path.of(variable(windowsVariable))
                : Path.of(variable("HOME"), SYSTEM.startsWith("Mac") ? onMac : onLinux);
        return named(
                        "HELM_" + kind + "_HOME",
                        named("XDG_" + kind + "_HOME", system).resolve("helm"))
                .normalize();
    }

    private String variable(String name) {
        return variables.getOrDefault(name, "");
    }
}
