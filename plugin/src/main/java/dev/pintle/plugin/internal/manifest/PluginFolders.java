package dev.pintle.plugin.internal.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The folders that hold plugins, one in each folder below them. */
public record PluginFolders(List<Path> roots, Consumer<String> warnings) {
    /** Loads all plugins. It fails if two have one name, since either could be the one that a user trusts. */
    public List<InstalledPlugin> load() {
        Map<String, InstalledPlugin> byName = new LinkedHashMap<>();
        for (Path folder : roots.stream().flatMap(PluginFolders::foldersIn).toList()) {
            InstalledPlugin plugin;
            try {
                plugin = InstalledPlugin.load(folder);
            } catch (OperationFailure e) {
                warnings.accept("failed to load plugin (ignoring): " + e.getMessage());
                continue;
            }
            InstalledPlugin namesake = byName.put(plugin.name(), plugin);
            if (namesake != null) {
                throw new OperationFailure("two plugins claim the name \"" + plugin.name() + "\" at \""
                        + namesake.folder() + "\" and \"" + folder + "\"");
            }
        }
        return List.copyOf(byName.values());
    }

    private static Stream<Path> foldersIn(Path root) {
        return Arrays.stream(requireNonNullElse(root.toAbsolutePath().toFile().list(), new String[0]))
                .sorted()
                .map(root::resolve)
                .filter(folder -> !AtomicFiles.isDraft(folder) && Files.exists(folder.resolve(PluginManifest.FILE)));
    }
}
