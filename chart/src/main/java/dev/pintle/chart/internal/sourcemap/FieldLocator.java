package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.manifest.Document;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.sourcemap.TemplateWrite.Piece;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the template line that wrote a field of an object. The field is named as in the API server's errors. */
public final class FieldLocator {
    private static final Pattern SELECTOR = Pattern.compile("(\\w+)=\"?([^\",]*)");

    private @Nullable Object value;
    private int line;

    private FieldLocator(@Nullable Object document) {
        this.value = document;
        this.line = document instanceof Dict top ? lineOf(top.entry("kind"), 1) : 1;
    }

    public static Optional<Diagnosis> of(TracedReplay replay, Document document, String field) {
        return replay.of(document.source()).flatMap(result -> {
            String output = result.lines().stream().map(TracedLine::text).collect(Collectors.joining("\n"));
            // Of two objects with one name, the later is applied last.
            return SortedManifests.find(document, output).entrySet().stream()
                    .reduce((first, second) -> first.getValue().equals(document.text()) ? first : second)
                    .map(found ->
                            found.getKey() + new FieldLocator(Yaml.read(found.getValue(), "", 0)).follow(field) - 1)
                    .filter(index -> index < result.lines().size()
                            && !result.lines().get(index).pieces().isEmpty())
                    .map(index -> diagnose(result, index));
        });
    }

    static Diagnosis diagnose(TracedReplay.Result result, int index) {
        TracedDocument document = TracedDocument.around(result.lines(), index);
        TracedLine line = result.lines().get(index);
        List<Piece> pieces = line.innermost().pieces();
        Piece writer = pieces.stream()
                .filter(piece -> piece.write().isAction())
                .findFirst()
                .orElse(pieces.get(0));
        return result.diagnose(
                line.chainTo(writer, writer.site()),
                document.excerpt(index - document.before(), index - document.before()),
                List.of());
    }

    /** Returns the line of the deepest part that exists. */
    private int follow(String path) {
        String rest = path;
        while (!rest.isEmpty() && value != null) {
            rest = step(GoString.trimPrefix(rest, "."));
        }
        return line;
    }

    /**
     * Follows one key or index, and returns the rest of the path. A key may have dots in it, and some errors leave out
     * the index of an item.
     */
    private String step(String path) {
        int close = path.startsWith("[") ? path.indexOf(']') : -1;
        String subscript = close < 0 ? "" : path.substring(1, close);
        if (value instanceof Slice list) {
            value = item(list, subscript);
            line = value instanceof Dict item && item.size() > 0
                    ? lineOf(item.entry(item.keys().get(0)), line)
                    : line;
            return path.substring(close + 1);
        } else if (value instanceof Dict map) {
            String key = close >= 0
                    ? subscript
                    : map.keys().stream()
                            .filter(own -> path.equals(own) || path.startsWith(own + ".") || path.startsWith(own + "["))
                            .max(Comparator.comparingInt(String::length))
                            .orElse("");
            value = key.isEmpty() ? null : map.get(key);
            line = lineOf(map.entry(key), line);
            return path.substring(close >= 0 ? close + 1 : key.length());
        }
        return "";
    }

    private static @Nullable Object item(Slice list, String subscript) {
        if (subscript.matches("\\d{1,9}")) {
            return Integer.parseInt(subscript) < list.size() ? list.get(Integer.parseInt(subscript)) : null;
        }
        List<?> matching = list.items().stream()
                .filter(item -> item instanceof Dict map && matches(map, subscript))
                .toList();
        return matching.size() == 1 ? matching.get(0) : null;
    }

    /** The server adds keys that have defaults, such as a port's protocol. */
    private static boolean matches(Dict item, String selectors) {
        return SELECTOR.matcher(selectors)
                .results()
                .allMatch(selector -> !item.has(selector.group(1))
                        || Fmt.value(item.get(selector.group(1))).equals(selector.group(2)));
    }

    private static int lineOf(Dict.@Nullable Entry entry, int otherwise) {
        return entry == null || entry.origin() == null
                ? otherwise
                : entry.origin().line();
    }
}
