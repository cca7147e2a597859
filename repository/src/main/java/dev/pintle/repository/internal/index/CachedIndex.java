package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.Sha256;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One repository's files in Helm's cache. Each is replaced atomically, and only by an index that has been read. */
public record CachedIndex(Path folder, String name, Consumer<String> warnings) {
    /** Decides, once the download is known to be good, whether it goes into the cache. */
    @FunctionalInterface
    public interface Commit {
        void around(Runnable save);
    }

    public CachedIndex {
        if (name.contains("/") || name.contains(File.separator)) {
            throw new OperationFailure(
                    "repository name (" + name + ") contains '/', please specify a different name without '/'");
        }
    }

    public Index read() {
        return ParsedIndexCache.read(parsedFile(), indexFile())
                .map(ParsedIndexCache::index)
                .orElseGet(this::parse);
    }

    /** What the function makes of each chart's versions, by its name. It may be asked twice for a chart. */
    public <T> SortedMap<String, T> readCharts(BiFunction<String, List<IndexEntry>, T> condense) {
        return ParsedIndexCache.readCharts(parsedFile(), indexFile(), condense).orElseGet(() -> {
            SortedMap<String, T> charts = new TreeMap<>();
            parse().charts().forEach((chart, versions) -> charts.put(chart, condense.apply(chart, versions)));
            return charts;
        });
    }

    /** Asks the server only for what has changed since the last time. */
    public Index refresh(WebClient web, WebRequest call, Commit commit) {
        String source = Sha256.of(call.url().toString());
        Optional<ParsedIndexCache> known = ParsedIndexCache.read(parsedFile(), indexFile())
                .filter(parsed -> parsed.source().equals(source));
        known.ifPresent(parsed -> call.header("If-None-Match", parsed.entityTag())
                .header("If-Modified-Since", parsed.entityTag().isEmpty() ? parsed.lastModified() : ""));
        return withDraft(draft -> {
            WebResponse reply = web.send(call.header("Accept-Encoding", "gzip")
                    .download(Urls.shown(call.url()), IndexReader.MAX_MEBIBYTES)
                    .into(draft));
            if (reply.status() == 304 && known.isPresent()) {
                commit.around(() -> {});
                return known.get().index();
            }
            reply.requireSuccess();
            Index index = parseAndMend(draft);
            ParsedIndexCache parsed = new ParsedIndexCache(
                    ParsedIndexCache.stampOf(draft),
                    source,
                    reply.header("ETag").replaceAll("(?s).*[^ -~].*", ""),
                    settledTime(reply),
                    index);
            commit.around(() -> save(draft, parsed));
            return index;
        });
    }

    /** Caches an index that a getter has fetched. */
    public Index replace(byte[] content, Commit commit) {
        return withDraft(draft -> {
            Files.write(draft, content);
            Index index = parseAndMend(draft);
            ParsedIndexCache parsed = new ParsedIndexCache(ParsedIndexCache.stampOf(draft), "", "", "", index);
            commit.around(() -> save(draft, parsed));
            return index;
        });
    }

    private interface DraftWork {
        Index run(Path draft) throws IOException;
    }

    /** Lends an unused file name in the cache, and deletes whatever is left under it. */
    private Index withDraft(DraftWork work) {
        Path draft = AtomicFiles.draftFor(AtomicFiles.makeFolder(folder).resolve("index"));
        try {
            try {
                return work.run(draft);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(indexFile(), e);
        }
    }

    public void delete() {
        List.of(indexFile(), file("charts.txt"), parsedFile()).forEach(AtomicFiles::delete);
    }

    private Index parse() {
        try {
            ParsedIndexCache parsed =
                    new ParsedIndexCache(ParsedIndexCache.stampOf(indexFile()), "", "", "", parse(indexFile()));
            if (Files.isWritable(folder)) {
                AtomicFiles.write(parsedFile(), parsed.toBytes());
            }
            return parsed.index();
        } catch (IOException e) {
            throw new OperationFailure(
                    GoString.text(Failure.reading(indexFile(), e).getMessage()), e);
        }
    }

    private Index parse(Path file) {
        return new Index(new IndexReader<>(IndexEntry.class, IndexEntry::of, warnings).read(file));
    }

    /** Helm shares this cache, and one index that it cannot read there fails its commands for other repositories too. */
    private Index parseAndMend(Path draft) throws IOException {
        IndexReader<IndexEntry> reader = new IndexReader<>(IndexEntry.class, IndexEntry::of, warnings);
        Index index = new Index(reader.read(draft));
        if (reader.flaw().isPresent()) {
            warnings.accept("the index has a flaw for which Helm refuses it, and is used all the same: "
                    + reader.flaw().get());
            rewriteWithoutFlaws(draft);
        }
        return index;
    }

    private void save(Path draft, ParsedIndexCache parsed) {
        try {
            Files.move(draft, indexFile(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.writing(indexFile(), e);
        }
        AtomicFiles.write(
                file("charts.txt"),
                parsed.index().charts().keySet().stream()
                        .map(chart -> chart + "\n")
                        .collect(Collectors.joining())
                        .getBytes(UTF_8));
        AtomicFiles.write(parsedFile(), parsed.toBytes());
    }

    /** The header counts whole seconds, so an index that is brand new could change again without a sign. */
    private static String settledTime(WebResponse reply) {
        try {
            Function<String, Instant> time =
                    header -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(reply.header(header), Instant::from);
            return time.apply("Last-Modified").plusSeconds(1).isBefore(time.apply("Date"))
                    ? reply.header("Last-Modified")
                    : "";
        } catch (DateTimeParseException e) {
            return "";
        }
    }

    private Path indexFile() {
        return file("index.yaml");
    }

    private Path parsedFile() {
        return file("index.pintle");
    }

    private Path file(String ending) {
        return folder.resolve(name.isEmpty() ? ending : name + "-" + ending);
    }

    /**
     * Writes a flawed index again with only its readable rows and their known fields, so that Helm can read it too. It
     * becomes JSON, which can be put together from the rows' texts, with no tree of the whole.
     */
    private static void rewriteWithoutFlaws(Path draft) throws IOException {
        SortedMap<String, List<String>> charts =
                new IndexReader<>(String.class, row -> JsonWriter.compact(row.toDict()), toldAlready -> {}).read(draft);
        try (Writer out = Files.newBufferedWriter(draft, ISO_8859_1)) {
            out.write("{\"apiVersion\":\"v1\",\"entries\":{");
            String separator = "\n";
            for (Map.Entry<String, List<String>> chart : charts.entrySet()) {
                out.write(separator + JsonWriter.compact(GoString.of(chart.getKey())) + ":[");
                out.write(String.join(",\n", chart.getValue()) + "]");
                separator = ",\n";
            }
            out.write("}}\n");
        }
    }
}
