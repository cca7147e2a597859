package dev.pintle.plugin.internal.install;

import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.ManifestReader;
import dev.pintle.plugin.internal.manifest.PluginFolders;
import dev.pintle.plugin.internal.manifest.PluginManifest;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Prepares a plugin out of sight, and gives it its place only once it loads and its name is free. */
public final class PluginStaging {
    private final PluginTransaction transaction;
    private final PluginFolders folders;
    private final Path target;
    private final Path draft;

    public PluginStaging(PluginFolders folders, String folderName, PluginTransaction transaction) {
        this.transaction = transaction;
        this.folders = folders;
        this.target = folders.roots().get(0).resolve(folderName);
        this.draft = transaction.scratch();
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new OperationFailure("plugin already exists at " + target
                    + (Files.exists(target.resolve(PluginManifest.FILE))
                            ? ""
                            : ", but has no plugin.yaml; delete it first"));
        }
    }

    public InstalledPlugin link(Path source) {
        if (!Files.isDirectory(source)) {
            throw new OperationFailure("expected plugin to be a directory (containing a file 'plugin.yaml')");
        }
        InstalledPlugin plugin = admitted(source);
        try {
            Files.createSymbolicLink(draft, source.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw Failure.writing(target, e);
        }
        transaction.place(plugin, draft);
        return plugin;
    }

    public InstalledPlugin cloneFrom(String url, String version, Environment environment) {
        new GitClone(environment, draft).create(url, version);
        return moved(draft);
    }

    /** Helm looks for plugin.yaml anywhere near the top of a download, but in a local archive only under its name. */
    public InstalledPlugin unpack(Artifact archive, boolean isLocal) {
        PluginTarball.unpack(new ByteArrayInputStream(archive.content()), draft);
        String name = String.valueOf(target.getFileName());
        Stream<Path> candidates = isLocal
                ? Stream.of(draft.resolve(name))
                : Stream.concat(Stream.of(draft), Folders.children(draft).stream());
        return moved(candidates
                .filter(folder -> Files.exists(folder.resolve(PluginManifest.FILE)))
                .findFirst()
                .orElseThrow(() -> new OperationFailure("plugin.yaml not found in " + archive.fileName()
                        + (isLocal ? ": by the archive's name, it must be in the folder " + name : ""))));
    }

    private InstalledPlugin moved(Path prepared) {
        InstalledPlugin plugin = admitted(prepared);
        transaction.place(plugin, prepared);
        return plugin;
    }

    /** Loads the prepared plugin, and refuses a name that is in use, which would keep all plugins from loading. */
    private InstalledPlugin admitted(Path prepared) {
        Path file = prepared.resolve(PluginManifest.FILE);
        if (!Files.exists(file)) {
            throw new OperationFailure("plugin metadata (plugin.yaml) missing");
        }
        PluginManifest manifest = ManifestReader.read(file);
        for (InstalledPlugin other : folders.load()) {
            if (other.name().equals(manifest.name())) {
                throw new OperationFailure("plugin already exists: \"" + other.name() + "\" is at " + other.folder());
            }
        }
        Interruption.check();
        return new InstalledPlugin(target, manifest);
    }
}
