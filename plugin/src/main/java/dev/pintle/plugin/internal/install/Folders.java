package dev.pintle.plugin.internal.install;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** Lists, copies, moves and deletes files. */
public final class Folders {
    private Folders() {}

    public static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        }
    }

    /** With all that is in it, and with modes and times. A link stays a link, and a socket, such as git's, is left out. */
    static void copy(Path from, Path to) {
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
            children(from).forEach(child -> copy(child, to.resolve(from.relativize(child))));
            if (isReadOnly) {
                to.toFile().setWritable(false);
            }
        }
    }

    /** Fails if something has the new name. */
    static void move(Path from, Path to) {
        try {
            Files.move(from, to);
        } catch (IOException e) {
            throw Failure.writing(to, e);
        }
    }

    /** With all that is in it. A link is removed and never followed. */
    public static void delete(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            path.toFile().setWritable(true); // Go's module cache, which a hook may leave, is read-only.
            children(path).forEach(Folders::delete);
        }
        try {
            if (Environment.WINDOWS && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                Files.setAttribute(path, "dos:readonly", false); // As git leaves its objects.
            }
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw Failure.writing(path, e);
        }
    }
}
