package dev.pintle.chart.internal.pack;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Writes a chart's files into a folder, and never outside it. */
public final class FolderWriter {
    private FolderWriter() {}

    /** The folder must not exist. It appears whole or not at all. */
    public static void create(Path folder, List<ChartFile> files) {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new Failure(GoString.of("a file or directory with the name " + folder + " already exists"));
        }
        Path draft = AtomicFiles.makeFolder(AtomicFiles.draftFor(folder));
        try {
            try {
                overwrite(draft, files);
                Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Folders.deleteTree(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(folder, e);
        }
    }

    /** Returns the files that it replaced. Others stay. */
    public static List<Path> overwrite(Path folder, List<ChartFile> files) {
        List<Path> replaced = new ArrayList<>();
        for (ChartFile file : files) {
            Budget.checkInterrupt();
            Path target = inside(folder, file.name());
            if (Files.exists(target)) {
                replaced.add(target);
            }
            AtomicFiles.makeFolder(AtomicFiles.folderOf(target));
            AtomicFiles.write(target, GoString.bytes(file.content()));
        }
        return replaced;
    }

    /** Loading has refused {@code ..} already, but this system may split a name where an archive does not. */
    public static Path inside(Path folder, String name) {
        try {
            Path root = folder.toAbsolutePath().normalize();
            Path target = root.resolve(GoString.text(name)).normalize();
            if (!target.startsWith(root) || target.equals(root)) {
                throw new InvalidPathException(name, "it leads out of the folder");
            }
            return folder.resolve(root.relativize(target));
        } catch (InvalidPathException e) {
            throw new Failure("cannot write " + Quoting.quote(name) + ": " + e.getReason(), null, e);
        }
    }
}
