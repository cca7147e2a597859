package dev.pintle.chart.internal.files;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists, moves and deletes files and folders. */
public final class Folders {
    private Folders() {}

    /** Sorted by name. */
    public static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        } catch (UncheckedIOException e) {
            throw Failure.reading(folder, requireNonNull(e.getCause()));
        }
    }

    /** Fails if something has the new name. */
    public static void move(Path from, Path to) {
        try {
            Files.move(from, to);
        } catch (IOException e) {
            throw Failure.writing(to, e);
        }
    }

    /** Deletes a file, or a folder with all that is in it. A link is removed and never followed. */
    public static void deleteTree(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            path.toFile().setWritable(true); // Go's module cache, which a hook may leave, is read-only.
            children(path).forEach(Folders::deleteTree);
        }
        try {
            if (File.separatorChar == '\\' && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                Files.setAttribute(path, "dos:readonly", false); // As git leaves its objects.
            }
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw Failure.writing(path, e);
        }
    }
}
