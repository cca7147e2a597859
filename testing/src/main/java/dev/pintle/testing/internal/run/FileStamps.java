package dev.pintle.testing.internal.run;

import dev.pintle.chart.internal.report.Failure;
import java.io.File;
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
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The size and time of every file in some folders, by which a change is noticed. Polling works alike on all systems and mounts. */
public record FileStamps(Map<Path, Stamp> files) {
    /**
     * What changes when a file is saved.
     *
     * @param isSource whether a run reads it, and so has not written it itself as it may a report, a snapshot or a post-renderer's file
     */
    public record Stamp(long size, FileTime modified, boolean isSource) {}

    private static final Pattern SOURCE = Pattern.compile(
            "(?s)(?!.*__snapshot__)(.*/)?((templates|crds|files)/.*|(Chart|values|.*_test)\\.yaml|values\\.schema\\.json)");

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
                                String name = start.relativize(file).toString().replace(File.separatorChar, '/');
                                boolean isSource = foldersAndFiles.contains(file)
                                        || SOURCE.matcher(name).matches();
                                files.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime(), isSource));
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

    /** Whether a template, a suite or a values file has been saved, added or removed since. */
    public boolean hasSourceChangedIn(FileStamps later) {
        return Stream.of(this, later)
                .flatMap(stamps -> stamps.files.entrySet().stream())
                .filter(file -> file.getValue().isSource())
                .map(Map.Entry::getKey)
                .anyMatch(file -> !Objects.equals(files.get(file), later.files.get(file)));
    }
}
