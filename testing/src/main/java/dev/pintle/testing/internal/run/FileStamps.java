package dev.pintle.testing.internal.run;

import dev.pintle.chart.internal.report.Failure;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The size and time of every file in some folders, by which a change is noticed. Polling works alike on all systems and mounts. */
public record FileStamps(Map<Path, Stamp> files) {
    /** What changes when a file is saved. */
    public record Stamp(long size, FileTime modified) {}

    private static final Pattern SOURCE = Pattern.compile(".*\\.(ya?ml|tpl|json)|NOTES\\.txt");

    /** Hidden folders, such as {@code .git}, are passed over. */
    public static FileStamps of(Collection<Path> foldersAndFiles) {
        Map<Path, Stamp> files = new HashMap<>();
        for (Path start : foldersAndFiles) {
            try {
                Files.walkFileTree(
                        start, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                            @Override
                            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                                return !folder.equals(start)
                                                && folder.getFileName()
                                                        .toString()
                                                        .startsWith(".")
                                        ? FileVisitResult.SKIP_SUBTREE
                                        : FileVisitResult.CONTINUE;
                            }

                            @Override
                            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                                files.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime()));
                                return FileVisitResult.CONTINUE;
                            }

                            /** An editor may be replacing it just now. */
                            @Override
                            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                                return FileVisitResult.CONTINUE;
                            }
                        });
            } catch (IOException e) {
                throw Failure.reading(start, e);
            }
        }
        return new FileStamps(files);
    }

    /** Whether a template, a suite or a values file has been saved since. A run's own reports and snapshots are none. */
    public boolean hasSourceChangedIn(FileStamps later) {
        return files.entrySet().stream()
                .anyMatch(file ->
                        SOURCE.matcher(file.getKey().getFileName().toString()).matches()
                                && !file.getValue().equals(later.files.get(file.getKey())));
    }
}
