package dev.pintle.plugin.internal.install;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.plugin.internal.manifest.InstalledPlugin;
import dev.pintle.support.internal.concurrent.Interruption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One change to a folder of plugins, which is undone unless it is committed: on closing, or after a kill by the next
 * program that looks for plugins.
 *
 * <p>A hook expects its plugin in the final place, so a change cannot be prepared out of sight to its end. Its work
 * folder holds an {@link UndoLog}, and a file lock that tells other processes that its owner is still alive.
 */
public final class PluginTransaction implements AutoCloseable {
    private static final String LOCK = "lock";

    private final Path work;
    private final FileChannel lock;
    private final UndoLog log;
    private boolean ownsThePlugin;

    private PluginTransaction(Path work, FileChannel lock) {
        this.work = work;
        this.lock = lock;
        this.log = new UndoLog(work);
    }

    public static PluginTransaction begin(Path root) {
        Path draft = AtomicFiles.draftFor(
                AtomicFiles.makeFolder(root).toAbsolutePath().resolve(LOCK));
        Path work = AtomicFiles.makeFolder(draft.resolveSibling(draft.getFileName() + ofThisProcess()));
        try {
            FileChannel lock =
                    FileChannel.open(work.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            try {
                lock.lock();
                // Nobody tries the lock of an empty file, since its owner may be about to take it.
                lock.write(ByteBuffer.allocate(1));
            } catch (IOException e) {
                lock.close();
                throw e;
            }
            return new PluginTransaction(work, lock);
        } catch (IOException e) {
            Folders.deleteTree(work);
            Interruption.check();
            throw Failure.writing(work, e);
        }
    }

    /** Undoes the changes whose processes were killed. */
    public static void recover(Path root, Consumer<String> warnings) {
        for (String name : requireNonNullElse(root.toAbsolutePath().toFile().list(), new String[0])) {
            Path work = root.toAbsolutePath().resolve(name);
            // Closing any channel to a file drops all of a process's locks on it, so its own are never tried.
            if (AtomicFiles.isDraft(work)
                    && work.resolve(LOCK).toFile().length() > 0
                    && !name.endsWith(ofThisProcess())) {
                recoverIfAbandoned(work, warnings);
            }
        }
    }

    private static void recoverIfAbandoned(Path work, Consumer<String> warnings) {
        try (FileChannel lock = FileChannel.open(work.resolve(LOCK), StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                new PluginTransaction(work, lock).end().ifPresent(warnings);
            }
        } catch (OverlappingFileLockException | NoSuchFileException e) {
            // Another thread or process has got there first.
        } catch (IOException | Failure e) {
            warnings.accept("cannot tell whether the change of a plugin in " + work + " was cut short, or undo it: "
                    + GoString.text(String.valueOf(e.getMessage())));
        }
    }

    /** A process id alone may be used again, as it is in each new container. */
    private static String ofThisProcess() {
        ProcessHandle self = ProcessHandle.current();
        return "-" + self.pid() + "-"
                + self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
    }

    /** An unused path that is deleted at the end. It is one level too deep for Helm to take it for a plugin. */
    Path scratch() {
        return work.resolve("scratch");
    }

    /** Moves a prepared folder or link to the plugin's place. */
    void place(InstalledPlugin plugin, Path prepared) {
        log.recordInstall(plugin, prepared);
        Folders.move(prepared, plugin.folder());
        ownsThePlugin = true;
    }

    /** Keeps a copy of a plugin that is about to be changed in place. */
    public void backUp(Path plugin) {
        log.recordUpdate(plugin);
        ownsThePlugin = true;
    }

    public void commit() {
        log.discard();
    }

    @Override
    public void close() {
        try (lock) {
            end();
        } catch (IOException e) {
            throw Failure.writing(work, e);
        }
    }

    /** The lock goes last, so that a kill on the way leaves the rest to be recovered. */
    private Optional<String> end() {
        Optional<String> undone = log.undo(ownsThePlugin);
        if (Files.exists(work)) {
            Folders.children(work).stream()
                    .filter(child -> !child.endsWith(LOCK))
                    .forEach(Folders::deleteTree);
            Folders.deleteTree(work);
        }
        return undone;
    }
}
