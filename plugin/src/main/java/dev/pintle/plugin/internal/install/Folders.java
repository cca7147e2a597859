package dev.pintle.plugin.internal.install;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.net.internal.local.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists and deletes files. */
public final class Folders {
    private Folders() {}

    public static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        }
    }

    /** With all that is in it. A link is removed and never followed. */
    public static void delete(Path path) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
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
