package dev.pintle.repository.internal.dependency;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.Lock;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.pack.FolderWriter;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts downloaded archives into {@code charts/}. Each file appears whole, and nothing is deleted until all are there, so
 * a kill leaves at worst an old version beside a new one.
 */
record DependencyWriter(ChartFolder folder, Clock clock) {
    /** Writes the archives and any new lock, removes outdated archives, and returns the files that are no charts. */
    List<Path> write(Map<String, ChartArchive> archives, @Nullable Lock newLock) {
        if (newLock != null && Files.isSymbolicLink(folder.lockFile())) {
            throw new OperationFailure(
                    "the " + folder.lockFile().getFileName() + " file is a symlink, and is not written through");
        }
        Path charts = AtomicFiles.makeFolder(folder.charts());
        AtomicFiles.sweep(charts, clock.instant());
        List<Path> added = archives.keySet().stream()
                .map(name -> FolderWriter.inside(charts, GoString.of(name)))
                .filter(Files::notExists)
                .toList();
        try {
            archives.forEach((name, archive) ->
                    AtomicFiles.write(FolderWriter.inside(charts, GoString.of(name)), archive.toBytes()));
            if (newLock != null) {
                AtomicFiles.write(
                        folder.lockFile(),
                        GoString.bytes(Yaml.write(MetadataFormat.of(newLock))),
                        AtomicFiles.draftFor(besideTheLockDraft()));
            }
        } catch (Failure e) {
            added.forEach(file -> file.toFile().delete());
            throw e;
        }
        if (newLock != null && !folder.isV1()) {
            // A requirements.lock from before apiVersion v2 would be loaded in place of the new lock.
            folder.lockFiles().stream()
                    .filter(file -> !file.equals(folder.lockFile()))
                    .forEach(AtomicFiles::delete);
        }
        List<Path> strays = new ArrayList<>();
        for (Path file : ChartFolder.subchartFiles(folder.path())) {
            if (Files.isRegularFile(file)
                    && !AtomicFiles.isDraft(file)
                    && !archives.containsKey(String.valueOf(file.getFileName()))) {
                removeIfOutdated(file, strays);
            }
        }
        return strays;
    }

    /** Deletes the lock and the archives that it names, and returns those files. A chart that the lock does not name was put there by hand, and stays. */
    List<Path> removeLockAndItsArchives() {
        List<Path> files = Stream.concat(
                        ChartFolder.subchartFiles(folder.path()).stream().filter(this::isLockedArchive),
                        folder.lockFiles().stream())
                .toList();
        files.forEach(AtomicFiles::delete);
        return files;
    }

    private boolean isLockedArchive(Path file) {
        Lock lock = folder.chart().lock();
        if (lock == null || !Files.isRegularFile(file)) {
            return false;
        }
        try {
            Metadata chart = ChartFolder.loadChart(file).metadata();
            return requireNonNullElse(lock.dependencies(), List.<Dependency>of()).stream()
                    .anyMatch(locked -> !locked.repository().isEmpty()
                            && locked.name().equals(chart.name())
                            && VersionRange.allows(locked.version(), chart.version()));
        } catch (Failure notAChart) {
            return false;
        }
    }

    /** Where the lock is drafted: in {@code charts/}, where Helm packages no draft, unless that is another file system. */
    private Path besideTheLockDraft() {
        try {
            return Files.getFileStore(folder.charts())
                            .equals(Files.getFileStore(folder.path().toAbsolutePath()))
                    ? folder.charts().resolve("lock")
                    : folder.lockFile();
        } catch (IOException e) {
            throw Failure.reading(folder.charts(), e);
        }
    }

    private void removeIfOutdated(Path file, List<Path> strays) {
        try {
            if (!isVendored(ChartFolder.loadChart(file).metadata().name())) {
                Files.deleteIfExists(file);
            }
        } catch (Failure notAChart) {
            if (Files.exists(file)) {
                strays.add(file);
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    private boolean isVendored(String name) {
        return folder.declared().stream()
                .anyMatch(dependency -> dependency.name().equals(name)
                        && dependency.repository().isEmpty());
    }
}
