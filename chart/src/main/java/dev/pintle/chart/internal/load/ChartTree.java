package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A chart's files as they lie, ignored ones included, whether or not they make a chart that loads. */
public sealed interface ChartTree {
    enum Entry {
        MISSING,
        FILE,
        FOLDER
    }

    /** The folder or the archive. */
    Path path();

    Entry entry(String name);

    /** Throws {@link Failure}. */
    String read(String name);

    /** Takes any apiVersion. Throws {@link Failure}. */
    LoadedChart load(Warnings warnings);

    /** A file's name in positions. */
    default String shown(String name) {
        return GoString.of(path().toString()) + "/" + name;
    }

    record Folder(Path path) implements ChartTree {
        @Override
        public Entry entry(String name) {
            Path file = path.resolve(name);
            return Files.isDirectory(file) ? Entry.FOLDER : Files.exists(file) ? Entry.FILE : Entry.MISSING;
        }

        @Override
        public String read(String name) {
            Path file = path.resolve(name);
            if (!Files.isRegularFile(file)) {
                throw new Failure("read " + shown(name)
                        + (Files.isDirectory(file) ? ": is a directory" : ": is not a regular file"));
            }
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(ValuesFile.MAX_BYTES + 1);
                if (bytes.length > ValuesFile.MAX_BYTES) {
                    throw new Failure("read " + shown(name) + ": larger than the limit of "
                            + (ValuesFile.MAX_BYTES >> 20) + " MiB");
                }
                return GoString.of(bytes);
            } catch (IOException e) {
                throw Failure.reading(file, e);
            }
        }

        @Override
        public LoadedChart load(Warnings warnings) {
            return ChartLoader.load(sizeLimit -> FolderReader.read(path, sizeLimit, warnings), shown(""), warnings);
        }
    }

    /** An archive as if it were unpacked into a folder: in a folder's order, and subject to its {@code .helmignore}. */
    record Unpacked(Path path, SortedMap<String, ChartFile> files) implements ChartTree {
        /** No longer path could be unpacked. */
        private static final int MAX_NAME_BYTES = 4096;

        /** Throws {@link Failure}. */
        public static Unpacked of(Path path, InputStream archive) {
            return of(path, archive, new ChartSizeLimit());
        }

        static Unpacked of(Path path, InputStream archive, ChartSizeLimit sizeLimit) {
            SortedMap<String, ChartFile> files = new TreeMap<>(Comparator.comparing(name -> name.replace('/', '\0')));
            ArchiveReader.read(archive, GoString.of(path.toString()), sizeLimit)
                    .forEach(file -> files.put(file.name(), file));
            if (files.keySet().stream().anyMatch(name -> name.length() > MAX_NAME_BYTES)) {
                throw new Failure("file name too long");
            }
            return new Unpacked(path, files);
        }

        @Override
        public Entry entry(String name) {
            return files.containsKey(name)
                    ? Entry.FILE
                    : files.keySet().stream().anyMatch(file -> file.startsWith(name + "/"))
                            ? Entry.FOLDER
                            : Entry.MISSING;
        }

        @Override
        public String read(String name) {
            ChartFile file = files.get(name);
            if (file == null) {
                throw new Failure("read " + shown(name) + ": is a directory");
            }
            return file.content();
        }

        @Override
        public LoadedChart load(Warnings warnings) {
            HelmIgnore rules = new HelmIgnore(
                    files.containsKey(HelmIgnore.FILE) ? read(HelmIgnore.FILE) : "", shown(HelmIgnore.FILE));
            List<ChartFile> kept = files.values().stream()
                    .filter(file -> !isIgnored(file.name(), false, rules))
                    .toList();
            return ChartLoader.load(sizeLimit -> kept, shown(""), warnings);
        }

        private static boolean isIgnored(String name, boolean isFolder, HelmIgnore rules) {
            return rules.ignores(name, isFolder)
                    || (name.contains("/") && isIgnored(SlashPaths.dir(name), true, rules));
        }
    }
}
