package dev.pintle.testing.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** CustomResourceDefinitions by the group and kind that they define. */
public final class Crds {
    private static final int MAX_FILE_BYTES = 64 << 20;

    /** The {@code spec} of each. */
    private final Map<List<String>, Dict> specs = new LinkedHashMap<>();

    /** Reads files, and folders at any depth. Later ones win. Throws {@link Failure}, also for a path that holds no CRD. */
    public static Crds read(List<Path> paths, Path workingFolder) {
        Crds all = new Crds();
        for (Path given : paths) {
            Crds found = new Crds();
            filesAt(given, workingFolder).forEach(file -> found.addFile(file, workingFolder));
            if (found.specs.isEmpty()) {
                throw new Failure(GoString.of(given + " holds no CustomResourceDefinition of apiextensions.k8s.io/v1"));
            }
            all.specs.putAll(found.specs);
        }
        return all;
    }

    private static List<Path> filesAt(Path given, Path workingFolder) {
        Path folder = workingFolder.resolve(given);
        if (!Files.isDirectory(folder)) {
            return List.of(given);
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().matches("(?is).*\\.(ya?ml|json)") && Files.isRegularFile(file))
                    .sorted()
                    .map(file -> given.resolve(folder.relativize(file)))
                    .toList();
        } catch (IOException e) {
            throw Failure.reading(given, e);
        } catch (UncheckedIOException e) {
            throw Failure.reading(given, requireNonNull(e.getCause()));
        }
    }

    private void addFile(Path file, Path workingFolder) {
        String name = GoString.of(file.toString());
        try (InputStream in = Files.newInputStream(workingFolder.resolve(file))) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new Failure(name + " is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MiB");
            }
            ParsedDocument.allIn(Document.verbatim(name, GoString.of(bytes)), failure -> {
                        throw failure.during(requireNonNull(failure.position()).toLine());
                    })
                    .forEach(document -> document.objects().forEach(object -> add(object.fields())));
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    Crds copy() {
        Crds copy = new Crds();
        copy.specs.putAll(specs);
        return copy;
    }

    /** Any other object is passed over. */
    void add(Dict object) {
        if (Trees.text(object, "apiVersion").equals("apiextensions.k8s.io/v1")
                && Trees.text(object, "kind").equals("CustomResourceDefinition")) {
            Dict spec = Trees.map(object, "spec");
            specs.put(List.of(Trees.text(spec, "group"), Trees.text(spec, "names", "kind")), spec);
        }
    }

    Optional<Dict> specOf(String group, String kind) {
        return Optional.ofNullable(group.isEmpty() ? null : specs.get(List.of(group, kind)));
    }
}
