package dev.pintle.plugin.internal.wasm;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.files.AtomicFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps compiled modules between runs. Its classes run outside of any sandbox, so it uses only a {@link PrivateFolder}. No
 * module can write there: the one folder that it may get is made empty for its run. Whatever fails here costs only time.
 *
 * @param mostBytes the size of all entries, beyond which those unused for the longest go
 * @param log is told why the cache was of no use
 */
record ModuleCache(Path folder, long mostBytes, Clock clock, Consumer<String> log) {
    static final long MOST_BYTES = 256 << 20;

    private static final String ENDING = ".compiled";

    /** The module with this content, as it was kept, or else as the compiler makes it now. */
    CompiledModule get(byte[] content, Supplier<CompiledModule> compiler) {
        PrivateFolder entries;
        try {
            entries = PrivateFolder.at(folder);
        } catch (IOException e) {
            tell("cannot use", e);
            return compiler.get();
        }
        CacheEntry.Key key = CacheEntry.Key.of(CompiledModule.recipe(), content);
        String name = key.name() + ENDING;
        Path file = entries.path().resolve(name);
        try {
            CompiledModule kept = CacheEntry.read(key, entries.map(name, mostBytes));
            // On a read-only file system this fails, and nothing is evicted either.
            file.toFile().setLastModified(clock.millis());
            return kept;
        } catch (NoSuchFileException e) {
            return keep(compiler.get(), key, file);
        } catch (IOException e) {
            tell("cannot read", e);
            return keep(compiler.get(), key, file);
        }
    }

    private CompiledModule keep(CompiledModule module, CacheEntry.Key key, Path file) {
        try {
            byte[] entry = CacheEntry.write(key, module, mostBytes);
            makeRoom(AtomicFiles.folderOf(file), entry.length);
            write(file, entry);
        } catch (IOException e) {
            tell("cannot write to", e);
        }
        return module;
    }

    /** A link in the file's place is replaced, not followed. After a power cut, the checksum shows what was lost. */
    private static void write(Path file, byte[] entry) throws IOException {
        Path draft = Files.createFile(
                AtomicFiles.draftFor(file),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            Files.move(Files.write(draft, entry), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void makeRoom(Path entries, long bytes) {
        record Entry(File file, long lastUse) {}
        AtomicFiles.sweep(entries, clock.instant());
        Pattern names = Pattern.compile("\\p{XDigit}{24}" + Pattern.quote(ENDING));
        List<Entry> newestFirst = Stream.of(requireNonNullElse(entries.toFile().listFiles(), new File[0]))
                .filter(file -> names.matcher(file.getName()).matches())
                .map(file -> new Entry(file, file.lastModified()))
                .sorted(Comparator.comparingLong(Entry::lastUse).reversed())
                .toList();
        long total = bytes;
        for (Entry entry : newestFirst) {
            total += entry.file().length();
            if (total > mostBytes) {
                entry.file().delete();
            }
        }
    }

    private void tell(String failed, IOException reason) {
        log.accept(failed + " the cache of compiled modules: "
                + (reason.getClass() == IOException.class ? reason.getMessage() : reason));
    }
}
