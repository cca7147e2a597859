package dev.pintle.chart.internal.pack;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file under a draft's name and then renames it, so that nobody ever sees a part of it. */
public final class AtomicFiles {
    /** With its dot, a draft that a kill leaves in {@code charts/} is never loaded or packaged. */
    private static final String DRAFT = ".pintle-draft-";

    private AtomicFiles() {}

    public static void write(Path file, byte[] content) {
        write(file, content, draftFor(file));
    }

    /** Only the owner may ever read it. A link is followed, since such files are often kept elsewhere. */
    public static void writeSecret(Path file, byte[] content) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file;
            Path folder = Files.createDirectories(folderOf(target));
            write(target, content, Files.createTempFile(folder, DRAFT, ""));
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    /** The draft must be on the same file system. */
    public static void write(Path file, byte[] content, Path draft) {
        try {
            try {
                Files.write(draft, content);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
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
}
