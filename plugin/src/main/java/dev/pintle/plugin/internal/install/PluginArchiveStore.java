package dev.pintle.plugin.internal.install;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.plugin.internal.manifest.PluginManifest;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.pgp.ProvenanceText;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** What Helm keeps beside a plugin's folder: the archive that it came from, and that archive's provenance file. */
public final class PluginArchiveStore {
    private PluginArchiveStore() {}

    public static String archiveName(InstalledPlugin plugin) {
        return plugin.name() + "-" + plugin.manifest().version() + ".tgz";
    }

    public static Path archiveOf(InstalledPlugin plugin) {
        return plugin.folder().resolveSibling(archiveName(plugin));
    }

    /** Removes a plugin and its archive. The folder is first moved out of sight, so that half a plugin is never run. */
    public static void remove(InstalledPlugin plugin) {
        try (PluginTransaction removal = PluginTransaction.begin(AtomicFiles.folderOf(plugin.folder()))) {
            if (Files.exists(plugin.folder(), LinkOption.NOFOLLOW_LINKS)) {
                Folders.move(plugin.folder(), removal.scratch());
            }
            removeArchive(archiveOf(plugin));
        }
    }

    static void removeArchive(Path archive) {
        Folders.deleteTree(archive);
        Folders.deleteTree(Artifact.provenanceOf(archive));
    }

    /** The PROVENANCE column of {@code plugin list}. Like Helm, it looks only at the folder that has the plugin's name, and checks no key. */
    public static String status(InstalledPlugin plugin) {
        Path named = plugin.folder().resolveSibling(plugin.name());
        if (Files.isSymbolicLink(named)) {
            return "local dev";
        } else if (!Files.exists(named.resolve(PluginManifest.FILE))) {
            return "unknown";
        } else if (!Files.exists(archiveOf(plugin)) || !Files.exists(provenanceOf(plugin))) {
            return "unsigned";
        }
        try {
            return ProvenanceText.names(LocalFiles.read(provenanceOf(plugin)), Files.readAllBytes(archiveOf(plugin)))
                    ? "signed"
                    : "mismatched provenance";
        } catch (OperationFailure | IOException e) {
            return "invalid provenance";
        }
    }

    private static Path provenanceOf(InstalledPlugin plugin) {
        return Artifact.provenanceOf(archiveOf(plugin));
    }
}
