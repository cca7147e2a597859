package dev.pintle.sigstore.internal.keyless;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.repository.internal.config.ConfigFileLock;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The folder of verified TUF files. sigstore-java writes them in place, so it is given a copy. */
record TufCache(Path folder, Environment environment) {
    private static final String ROOT = "root.json";

    /** In the order of writing. An unchanged timestamp means that the others are current, so it comes last. */
    private static final List<String> FILES =
            List.of(ROOT, "targets/" + TufRepository.TARGET, "targets.json", "snapshot.json", "timestamp.json");

    /**
     * Runs the update on a copy, under a lock, and then replaces each file atomically. Of an update that fails only the
     * root is kept, so that keys which it has revoked stay revoked.
     */
    <T> T update(Function<Path, T> update) {
        return ConfigFileLock.guarding(folder, environment).holding(() -> {
            Path draft = AtomicFiles.makeFolder(folder.resolveSibling(folder.getFileName() + ".pintle-draft"));
            FILES.forEach(name -> AtomicFiles.delete(draft.resolve(name)));
            copy(FILES, folder, draft);
            List<String> kept = List.of(ROOT);
            try {
                T result = update.apply(draft);
                kept = FILES;
                return result;
            } finally {
                // A root with new keys voids the files that the old keys signed.
                FILES.stream()
                        .filter(name -> !Files.exists(draft.resolve(name)))
                        .forEach(name -> AtomicFiles.delete(folder.resolve(name)));
                copy(kept, draft, folder);
            }
        });
    }

    private static void copy(List<String> names, Path from, Path to) {
        for (String name : names) {
            readWhole(from.resolve(name)).ifPresent(content -> {
                AtomicFiles.makeFolder(AtomicFiles.folderOf(to.resolve(name)));
                AtomicFiles.write(to.resolve(name), content);
            });
        }
    }

    /** Empty if the file is missing or cut short, as another program that shares the cache may leave it. */
    private static Optional<byte[]> readWhole(Path file) {
        try {
            return Files.exists(file)
                    ? Optional.of(Files.readAllBytes(file))
                            .filter(content -> Json.read(content).isPresent())
                    : Optional.empty();
        } catch (OperationFailure notJson) {
            return Optional.empty();
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }
}
