package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the rows of a new index. Call it inside {@link Budget#run}. */
public final class IndexBuilder {
    private final SortedMap<String, List<Dict>> charts = new TreeMap<>();
    private final Clock clock;
    private final Consumer<String> warnings;

    public IndexBuilder(Clock clock, Consumer<String> warnings) {
        this.clock = clock;
        this.warnings = warnings;
    }

    /** Takes the archives in the folder and one level below. */
    public void addFolder(Path folder, String baseUrl) {
        List<Path> children = Folders.children(folder);
        Stream.concat(
                        children.stream(),
                        children.stream().filter(Files::isDirectory).flatMap(child -> Folders.children(child).stream()))
                .filter(file -> file.toString().endsWith(".tgz") && Files.isRegularFile(file))
                .forEach(file -> addArchive(
                        file,
                        Urls.join(baseUrl, folder.relativize(file).toString().replace(File.separatorChar, '/'))));
    }

    /** A version that is here already wins. */
    public void merge(Path index) {
        Set<List<Object>> present = charts.values().stream()
                .flatMap(List::stream)
                .map(IndexBuilder::identity)
                .collect(Collectors.toSet());
        IndexReader<Dict> reader = new IndexReader<>(Dict.class, IndexRow::toDict, warnings).refusingMalformedRows();
        reader.read(index).values().stream()
                .flatMap(List::stream)
                .filter(row -> !present.contains(identity(row)))
                .forEach(this::add);
        reader.flaw()
                .ifPresent(flaw -> warnings.accept(index + " has a flaw: " + flaw
                        + ". Of a key repeated in an entry, the new index has only the last value"));
    }

    public byte[] toBytes(boolean asJson) {
        Dict entries = new Dict();
        charts.forEach((name, rows) ->
                entries.put(name, Slice.of(Versions.newestFirst(rows, row -> String.valueOf(row.get("version"))))));
        Dict index = new Dict()
                .put("apiVersion", "v1")
                .put("generated", GoTime.now(clock).marshalled())
                .put("entries", entries);
        return asJson
                ? Json.indented(JavaValues.toMap(index), "  ").getBytes(UTF_8)
                : GoString.bytes(Yaml.write(index));
    }

    private void addArchive(Path file, String url) {
        try {
            byte[] archive = Files.readAllBytes(file);
            Dict fields = new Dict()
                    .put("urls", Slice.of(List.of(GoString.of(url))))
                    .put("created", GoTime.now(clock).marshalled())
                    .put("digest", Sha256.of(archive));
            add(new IndexRow(
                            ChartLoader.load(file.toString(), archive, Warnings.IGNORED)
                                    .metadata(),
                            YamlFields.of(fields, ""))
                    .toDict());
        } catch (IOException e) {
            throw Failure.reading(file, e);
        } catch (Failure e) {
            warnings.accept("leaving out " + file + ": " + GoString.text(e.getMessage()));
        }
    }

    private void add(Dict row) {
        charts.computeIfAbsent(String.valueOf(row.get("name")), name -> new ArrayList<>())
                .add(row);
    }

    private static List<Object> identity(Dict row) {
        return Arrays.asList(row.get("name"), row.get("version"));
    }
}
