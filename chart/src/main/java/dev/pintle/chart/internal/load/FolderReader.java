package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the files of an unpacked chart in name order, following links. */
final class FolderReader {
    /** What a tar header would take, so that links cannot multiply empty files and folders for free. */
    private static final int ENTRY_BYTES = 512;

    private final HelmIgnore rules;
    private final ChartSizeLimit sizeLimit;
    private final Warnings warnings;
    private final List<ChartFile> files = new ArrayList<>();
    private final Set<Path> enclosingFolders = new HashSet<>();

    private FolderReader(HelmIgnore rules, ChartSizeLimit sizeLimit, Warnings warnings) {
        this.rules = rules;
        this.sizeLimit = sizeLimit;
        this.warnings = warnings;
    }

    static List<ChartFile> read(Path root, ChartSizeLimit sizeLimit, Warnings warnings) {
        Path ignoreFile = root.resolve(HelmIgnore.FILE);
        String rules = Files.isRegularFile(ignoreFile)
                ? file(ignoreFile, HelmIgnore.FILE).content()
                : "";
        FolderReader reader =
                new FolderReader(new HelmIgnore(rules, GoString.of(ignoreFile.toString())), sizeLimit, warnings);
        reader.folder(root, "");
        return reader.files;
    }

    private void folder(Path folder, String prefix) {
        try (Stream<Path> children = Files.list(folder)) {
            Path real = folder.toRealPath();
            if (!enclosingFolders.add(real)) {
                throw new Failure(
                        "cannot load " + prefix + ": a symbolic link leads back to a folder that contains it");
            }
            SortedMap<String, Path> byName = new TreeMap<>();
            children.forEach(
                    child -> byName.put(prefix + GoString.of(child.getFileName().toString()), child));
            byName.forEach(this::entry);
            enclosingFolders.remove(real);
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        } catch (UncheckedIOException e) {
            throw Failure.reading(folder, requireNonNull(e.getCause()));
        }
    }

    private void entry(String name, Path path) {
        sizeLimit.spend(ENTRY_BYTES);
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(path, BasicFileAttributes.class);
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
        if (rules.ignores(name, attributes.isDirectory()) || AtomicFiles.isDraft(path)) {
            return;
        } else if (Files.isSymbolicLink(path)) {
            warnings.warn("found symbolic link in path: the contents of " + name + " are included and used", null);
        }
        if (attributes.isDirectory()) {
            folder(path, name + "/");
        } else if (attributes.isRegularFile()) {
            ChartFile file = file(path, name);
            sizeLimit.spend(file.content().length());
            files.add(file);
        } else {
            throw new Failure("cannot load irregular file " + name + " as it has file mode type bits set");
        }
    }

    private static ChartFile file(Path path, String name) {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(ChartFile.MAX_BYTES + 1);
            if (bytes.length > ChartFile.MAX_BYTES) {
                throw new Failure("chart file " + Quoting.quote(name) + " is larger than the maximum file size "
                        + ChartFile.MAX_BYTES);
            }
            return ChartFile.read(name, bytes, Files.getLastModifiedTime(path).toInstant());
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }
}
