package dev.pintle.chart.internal.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file under a draft's name and then renames it, so that nobody ever sees a part of it. */
public final class AtomicFiles {
    /** Loading skips a draft that a kill has left. With its dot, so does Helm in {@code charts/}. */
    private static final String DRAFT = ".pintle-draft-";

    private AtomicFiles() {}

    public static void write(Path file, byte[] content) {
        write(file, content, draftFor(file));
    }

    /** Anybody may read it, whatever the umask, as a web server has to. */
    public static void writeShared(Path file, byte[] content) {
        write(file, content);
        if (!file.toFile().setReadable(true, false)) {
            throw new Failure(GoString.of("cannot make " + file + " readable"));
        }
    }

    /** Removes the drafts that are too old for another run to be writing them. One that cannot go does no harm. */
    public static void sweep(Path folder, Instant now) {
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (isDraft(file.toPath())
                    && file.lastModified() < now.minus(Duration.ofHours(1)).toEpochMilli()) {
                file.delete();
            }
        }
    }

    /** Only the owner may ever read it. A link is followed, since such files are often kept elsewhere. */
    public static void writeSecret(Path file, byte[] content) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file;
            Path folder = Files.createDirectories(folderOf(target));
            Path draft = Files.createTempFile(folder, DRAFT, "");
            try {
                writeSynced(draft, content);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    /** A file that is replaced keeps its mode. The draft must be on the same file system. */
    public static void write(Path file, byte[] content, Path draft) {
        try {
            try {
                writeWithModeOf(file, draft, content);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    /** Until it has the mode of the file that it replaces, only its owner can open the draft. */
    private static void writeWithModeOf(Path file, Path draft, byte[] content) throws IOException {
        if (Files.isRegularFile(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.deleteIfExists(draft);
            Files.createFile(draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.setPosixFilePermissions(Files.write(draft, content), Files.getPosixFilePermissions(file));
        } else {
            Files.write(draft, content);
        }
    }

    /** For the draft of a file that cannot be made again. A power cut may keep a rename, and lose the bytes that were not synced before it. */
    public static void writeSynced(Path draft, byte[] content) throws IOException {
        Files.write(
                draft,
                content,
                StandardOpenOption.WRITE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
    }

    /** An unused name beside the file. */
    public static Path draftFor(Path file) {
        return file.resolveSibling(
                DRAFT + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
    }

    public static boolean isDraft(Path file) {
        return String.valueOf(file.getFileName()).startsWith(DRAFT);
    }

    public static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    public static Path makeFolder(Path folder) {
        try {
            return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
        } catch (IOException e) {
            throw Failure.writing(folder, e);
        }
    }

    /** Deletes a file or an empty folder, if it exists. */
    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }
}
