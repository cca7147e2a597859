package dev.pintle.builds.internal;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Temporary copies of chart folders, in which a build makes its edits. Each lies at its source's whole path below one
 * folder, so relative paths between copies hold, and a message is put right by dropping that folder.
 */
public final class ChartCopies implements AutoCloseable {
    private final Path fileSystemRoot;
    private @Nullable Path root;

    public ChartCopies(Path projectFolder) {
        this.fileSystemRoot = requireNonNull(projectFolder.toAbsolutePath().getRoot());
    }

    /** Writes the files of a folder with their times, and returns the copy. */
    public Path write(Path source, List<ChartFile> files) throws IOException {
        if (root == null) {
            root = Files.createTempDirectory("pintle-chart").toRealPath();
        }
        Path copy = root.resolve(source.subpath(0, source.getNameCount()));
        for (ChartFile file : files) {
            Path target = copy.resolve(GoString.text(file.name()));
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.write(target, GoString.bytes(file.content()));
            Files.setLastModifiedTime(target, FileTime.from(file.modified()));
        }
        return copy;
    }

    /** The text with each path of a copy turned into that of its source. */
    public String namingSources(String text) {
        return root == null
                ? text
                : text.replace(root + root.getFileSystem().getSeparator(), fileSystemRoot.toString());
    }

    /** Makes a file equal to another, and leaves it alone if it is. */
    public static void sync(Path from, Path to) throws IOException {
        if (!Files.isRegularFile(to) || Files.mismatch(from, to) >= 0) {
            Files.createDirectories(requireNonNull(to.getParent()));
            AtomicFiles.write(to, Files.readAllBytes(from));
        }
    }

    @Override
    public void close() {
        if (root != null) {
            Folders.deleteTree(root);
        }
    }
}
