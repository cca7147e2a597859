package dev.pintle.plugin.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/**
 * How to take back the install or update of one plugin. It is written before the change, and undoing can be repeated.
 *
 * <p>After a kill, Helm may have put another plugin in that place. So only a folder that has this change's mark is
 * touched, or a link with the time that was recorded.
 *
 * @param work the folder of a {@link PluginTransaction}, beside the plugins
 */
record UndoLog(Path work) {
    private static final String MARK = ".pintle-unfinished";

    /** The folders in it are one level too deep for Helm to take them for plugins. */
    private static final String ASIDE = ".undone";

    /** The prepared folder or link is about to become the plugin. */
    void recordInstall(InstalledPlugin plugin, Path prepared) {
        if (!Files.isSymbolicLink(prepared)) {
            mark(prepared);
        }
        write(JsonValue.EMPTY
                .with("folder", String.valueOf(plugin.folder().getFileName()))
                .with("archive", PluginArchiveStore.archiveName(plugin))
                .with("stamp", stampOf(prepared)));
    }

    void recordUpdate(Path plugin) {
        String owner = stampOf(plugin);
        if (!owner.isEmpty()
                && Folders.children(AtomicFiles.folderOf(work)).stream().anyMatch(other -> other.endsWith(owner))) {
            throw new OperationFailure("another install or update of it is running");
        }
        copy(plugin, backup());
        write(JsonValue.EMPTY
                .with("folder", String.valueOf(plugin.getFileName()))
                .with("stamp", workName()));
        mark(plugin);
    }

    /** Makes the change final. */
    void discard() {
        read().ifPresent(entry -> {
            Folders.deleteTree(file());
            if (!Files.isSymbolicLink(beside(entry, "folder"))) {
                Folders.deleteTree(beside(entry, "folder").resolve(MARK));
            }
        });
    }

    /**
     * Says what it has taken back, if anything.
     *
     * @param isOwn whether the plugin is known to be this change's, even if a hook has deleted the mark
     */
    Optional<String> undo(boolean isOwn) {
        return read().flatMap(entry -> {
            Path plugin = beside(entry, "folder");
            Path removed = work.resolve("removed");
            if (isOwn ? Files.exists(plugin, NOFOLLOW_LINKS) : stampOf(plugin).equals(entry.text("stamp"))) {
                Folders.move(plugin, removed);
            }
            boolean isUpdate = entry.text("archive").isEmpty();
            boolean isUndone =
                    (isOwn || Files.exists(removed, NOFOLLOW_LINKS)) && Files.notExists(plugin, NOFOLLOW_LINKS);
            if (isUndone && isUpdate) {
                Folders.move(backup(), plugin);
            } else if (isUndone) {
                PluginArchiveStore.removeArchive(beside(entry, "archive"));
            }
            String aside = isOwn ? "" : setAside(removed, plugin);
            Folders.deleteTree(file());
            return isUndone
                    ? Optional.of("the " + (isUpdate ? "update" : "install") + " of the plugin in " + plugin
                            + " was cut short, and has been undone" + aside)
                    : Optional.empty();
        });
    }

    /** Helm has shown the plugin since the kill, so the user may have saved files in it. Says where they are now. */
    private String setAside(Path removed, Path plugin) {
        if (!Files.isDirectory(removed, NOFOLLOW_LINKS)) {
            return "";
        }
        Path aside = AtomicFiles.makeFolder(work.resolveSibling(ASIDE)).resolve(plugin.getFileName() + workName());
        Folders.move(removed, aside);
        return ". Its folder is kept as " + aside + ", which you may delete";
    }

    private void mark(Path folder) {
        AtomicFiles.write(folder.resolve(MARK), workName().getBytes(UTF_8), work.resolve("mark"));
    }

    /** Empty for a folder with no mark. */
    private static String stampOf(Path plugin) {
        try {
            if (Files.isSymbolicLink(plugin)) {
                return Files.getLastModifiedTime(plugin, NOFOLLOW_LINKS).toString();
            }
            Path mark = plugin.resolve(MARK);
            return Files.isRegularFile(mark) ? new String(Files.readAllBytes(mark), UTF_8) : "";
        } catch (IOException e) {
            throw Failure.reading(plugin, e);
        }
    }

    private void write(JsonValue entry) {
        AtomicFiles.write(file(), Json.write(entry).getBytes(UTF_8));
    }

    private Optional<JsonValue> read() {
        try {
            return Files.exists(file()) ? Optional.of(Json.read(Files.readAllBytes(file()))) : Optional.empty();
        } catch (IOException e) {
            throw Failure.reading(file(), e);
        }
    }

    private Path beside(JsonValue entry, String field) {
        return work.resolveSibling(entry.text(field));
    }

    private String workName() {
        return String.valueOf(work.getFileName());
    }

    private Path file() {
        return work.resolve("undo.json");
    }

    private Path backup() {
        return work.resolve("backup");
    }

    /** Copies a folder with its modes and times. A link stays a link, and a socket, such as git's, is left out. */
    private static void copy(Path from, Path to) {
        Interruption.check();
        try {
            if (Files.readAttributes(from, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                    .isOther()) {
                return;
            }
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw Failure.writing(to, e);
        }
        if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
            boolean isReadOnly = !Files.isWritable(to) && to.toFile().setWritable(true);
            Folders.children(from).forEach(child -> copy(child, to.resolve(from.relativize(child))));
            if (isReadOnly) {
                to.toFile().setWritable(false);
            }
        }
    }
}
