package dev.pintle.chart.internal.sourcemap;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.sourcemap.ReadsTracer.FileTrace;
import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ValueDecoder;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where any number of fields of a rendering come from, at the cost of one more render. Call it inside {@link Budget#run}. */
public final class FieldSources {
    /**
     * Where a field comes from.
     *
     * @param value where the values have it, if the template only copied it
     */
    public record Origin(Position template, @Nullable Position value) {}

    /** A document of the traced render. It starts at that line and column of its file's output, counted from 0. */
    private record Traced(
            FileTrace trace,
            int line,
            int column,
            Node nodes,
            @Nullable Object value) {}

    /** A piece of the output's line at that index. */
    private record Writer(int index, TracedLine line, Piece piece) {
        boolean isInTemplateFile() {
            return isFile(piece.site());
        }

        /**
         * A {@code tpl} string is in no file, so the action that ran it stands for it. For a copy, the line that names the
         * value says more than a helper that prints whatever it is given.
         */
        Position position(boolean isCopy) {
            List<Site> chain = line.chainTo(piece, piece.site()).stream()
                    .filter(Writer::isFile)
                    .toList();
            return chain.stream()
                    .filter(site -> isCopy && site.line().contains(".Values."))
                    .findFirst()
                    .orElse(chain.get(0))
                    .position();
        }

        private static boolean isFile(Site site) {
            return site.source().name().contains("/");
        }
    }

    private final IdentityHashMap<Document, Traced> documents = new IdentityHashMap<>();
    private final CopiedValues copies = new CopiedValues();

    /**
     * Renders once more. If that fails, as it may where a template draws random numbers, some fields have no origin.
     *
     * @param all the documents of the rendering
     * @param wanted those of them, by identity, that will be asked about
     */
    public FieldSources(TracedReplay replay, List<Document> all, Set<Document> wanted) {
        ReadsTracer tracer =
                new ReadsTracer(wanted.stream().map(Document::source).collect(Collectors.toSet()));
        try {
            replay.renderer().accept(replay.composer().get(), tracer);
            Map<String, List<Document>> byFile = all.stream().collect(Collectors.groupingBy(Document::source));
            tracer.files().forEach((file, trace) -> pair(file, trace, byFile.getOrDefault(file, List.of()), wanted));
        } catch (Failure | LimitExceeded e) {
            // The caller still knows each document's file.
        }
    }

    /** Pairs documents by kind and name, in order. A name may be random, so then the kind alone decides. */
    private void pair(String file, FileTrace trace, List<Document> originals, Set<Document> wanted) {
        String output = trace.lines.lines().stream().map(TracedLine::text).collect(Collectors.joining("\n"));
        Map<Position, Document> unpaired = SortedManifests.documentsIn(file, output);
        for (boolean byName : List.of(true, false)) {
            Map<List<Object>, Deque<Position>> starts = new HashMap<>();
            unpaired.forEach(
                    (start, document) -> starts.computeIfAbsent(key(document, byName), key -> new ArrayDeque<>())
                            .add(start));
            for (Document original : originals) {
                Deque<Position> same = starts.get(key(original, byName));
                if (!documents.containsKey(original) && same != null && !same.isEmpty()) {
                    Position start = same.remove();
                    String text = requireNonNull(unpaired.remove(start)).text();
                    Node nodes = new NodeParser(wanted.contains(original) ? text : "").firstDocument();
                    Object value = new ValueDecoder(true, null, 0).document(nodes);
                    documents.put(original, new Traced(trace, start.line() - 1, start.column() - 1, nodes, value));
                }
            }
        }
    }

    private static List<Object> key(Document document, boolean withName) {
        return List.of(document.kind(), document.events(), withName ? document.name() : "");
    }

    /**
     * The origin of a field or, if it is absent, of the nearest field around it.
     *
     * @param path keys and indexes
     * @param isAboutValue false if only the key matters
     */
    public Optional<Origin> of(Document document, List<Object> path, boolean isAboutValue) {
        Traced traced = documents.get(document);
        if (traced == null) {
            return Optional.empty();
        }
        FieldPlace place = FieldPlace.of(traced.nodes(), path);
        return writerOf(traced, place.start(), false).map(writer -> {
            boolean isPrinted = writer.piece().write().isAction() || !writer.isInTemplateFile();
            Optional<Position> part = isPrinted ? copiedPart(traced, place, writer) : Optional.empty();
            Optional<Position> value = part.or(() -> isAboutValue ? copiedValue(traced, place) : Optional.empty());
            return new Origin(writer.position(part.isPresent()), value.orElse(null));
        });
    }

    private Optional<Position> copiedPart(Traced traced, FieldPlace place, Writer writer) {
        List<Object> path = place.path();
        if (path.isEmpty()) {
            return Optional.empty();
        }
        CopiedValues.Part part = new CopiedValues.Part(
                path,
                valueAt(traced, path.subList(0, path.size() - 1)),
                valueAt(traced, path),
                writer.line().text());
        // From the action that printed the key, outwards through the includes that passed it on.
        List<Piece> pieces = new ArrayList<>(
                writer.line().layers().stream().map(TracedLine::first).toList());
        pieces.set(pieces.size() - 1, writer.piece());
        Collections.reverse(pieces);
        return pieces.stream()
                .flatMap(piece -> traced.trace().runOf(piece, writer.index()).stream())
                .findFirst()
                .flatMap(run -> copies.ofPart(part, traced.trace().reads, run));
    }

    private Optional<Position> copiedValue(Traced traced, FieldPlace place) {
        Object value = valueAt(traced, place.path());
        return value == null
                ? Optional.empty()
                : writerOf(traced, place.value().start(), true)
                        .flatMap(writer -> traced.trace().runOf(writer.piece(), writer.index()))
                        .flatMap(run -> copies.ofValue(value, traced.trace().reads, run));
    }

    /** What wrote the token. With {@code orNextAction}, an action inside the template's own quotes counts. */
    private static Optional<Writer> writerOf(Traced traced, YamlToken token, boolean orNextAction) {
        int index = traced.line() + token.line();
        List<TracedLine> lines = traced.trace().lines.lines();
        if (index >= lines.size()) {
            return Optional.empty();
        }
        TracedLine line = lines.get(index);
        TracedLine inner = line.innermost();
        int column = token.column()
                + (token.line() == 0 ? traced.column() : 0)
                - GoString.indentOf(line.text())
                + GoString.indentOf(inner.text());
        return inner.pieces().stream()
                .filter(piece -> piece.column() + piece.text().length() > column)
                .filter(piece -> !orNextAction || piece.write().isAction())
                .findFirst()
                .map(piece -> new Writer(index, line, piece));
    }

    private static @Nullable Object valueAt(Traced traced, List<Object> path) {
        Dict.Entry entry = !path.isEmpty() && traced.value() instanceof Dict top ? new ValuePath(path).in(top) : null;
        return path.isEmpty() ? traced.value() : entry == null ? null : entry.value();
    }
}
