package dev.pintle.testing.internal.yaml;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.chart.internal.yaml.read.YamlTags;
import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One parsed document of a suite, a values file, a snapshot or a template's output. Not thread-safe. */
public final class YamlDocument {
    /** A document's text before it is parsed. */
    public record Part(String text, int linesBefore) {}

    /** A key of a map, with its value. */
    public record Pair(Node key, Node value) {}

    private final Part part;
    private final String file;
    private final UnaryOperator<Position> toSource;
    private final Node root;
    private long visited;

    /**
     * Parses a document.
     *
     * @param toSource where a place of the text came from, if a template wrote it
     * @throws Failure if it is malformed
     */
    public YamlDocument(Part part, String file, UnaryOperator<Position> toSource) {
        this.part = part;
        this.file = file;
        this.toSource = toSource;
        try {
            this.root = new NodeParser(part.text()).firstDocument();
        } catch (YamlError e) {
            throw new Failure(
                    e.problem().replaceFirst("line \\d+: ", "")
                            + ValuesFile.unseenCause(
                                    part.text(), e.position(file, 0).line()),
                    toSource.apply(e.position(file, part.linesBefore())),
                    e);
        }
    }

    /** The first document of a file. */
    public static YamlDocument read(Path path, String name) {
        return new YamlDocument(new Part(textOf(path), 0), name, UnaryOperator.identity());
    }

    /** A file's text in UTF-8, without a byte order mark. */
    public static String textOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(ValuesFile.MAX_BYTES + 1);
            if (bytes.length > ValuesFile.MAX_BYTES) {
                throw new Failure(
                        GoString.of(file + " is larger than the limit of " + (ValuesFile.MAX_BYTES >> 20) + " MiB"));
            }
            return ValuesFile.toUtf8(GoString.of(bytes));
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    /** Cuts a stream wherever a line starts with three dashes. As in Helm, the white space around them goes too. */
    public static List<Part> split(String stream) {
        List<Part> parts = new ArrayList<>();
        int start = 0;
        int line = 0;
        int dashes = stream.startsWith("---") ? 0 : dashesAfter(stream, 0);
        for (; dashes >= 0; dashes = dashesAfter(stream, dashes)) {
            parts.add(new Part(stream.substring(Math.min(start, dashes), dashes).stripTrailing() + "\n", line));
            int next = dashes + "---".length();
            while (next < stream.length() && stream.charAt(next) <= ' ') {
                next++;
            }
            line += (int)
                    stream.substring(start, next).chars().filter(c -> c == '\n').count();
            start = next;
        }
        parts.add(new Part(stream.substring(start), line));
        parts.removeIf(part -> part.text().isBlank());
        return parts;
    }

    private static int dashesAfter(String stream, int from) {
        int lineBreak = stream.indexOf("\n---", from);
        return lineBreak < 0 ? -1 : lineBreak + 1;
    }

    public Node root() {
        return root;
    }

    public static Node resolved(Node node) {
        return node instanceof Node.Alias alias ? alias.target() : node;
    }

    public static boolean isNull(Node node) {
        return resolved(node) instanceof Node.Scalar scalar && scalarValue(scalar) == null;
    }

    public Position positionOf(Node node) {
        return toSource.apply(new Position(
                file, part.linesBefore() + node.start().line() + 1, node.start().column() + 1));
    }

    /** Whether each line of the scalar's text is a line of the document, from the next one on. */
    public boolean isLiteralBlock(Node.Scalar scalar) {
        return !scalar.plain()
                && part.text()
                        .lines()
                        .skip(scalar.start().line())
                        .limit(1)
                        .anyMatch(line -> line.matches(".*\\|[-+\\d]*\\s*"));
    }

    /** The entries of a map by key, in order. A key of its own beats one that {@code <<} brings. */
    public Map<String, Pair> pairs(Node.Mapping mapping) {
        return pairs(mapping, 0);
    }

    private Map<String, Pair> pairs(Node.Mapping mapping, int depth) {
        Map<String, Pair> pairs = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>(0);
        List<Node> nodes = mapping.keysAndValues();
        for (int i = 0; i < nodes.size(); i += 2) {
            count(depth);
            Node value = nodes.get(i + 1);
            if (!(resolved(nodes.get(i)) instanceof Node.Scalar key)) {
                throw new Failure("yaml: invalid map key: it is a map or a list", positionOf(nodes.get(i)));
            } else if (key.plain() && key.text().equals("<<")) {
                merged.addAll(resolved(value) instanceof Node.Sequence list ? list.items() : List.of(value));
            } else {
                Pair earlier = pairs.put(key.text(), new Pair(nodes.get(i), value));
                if (earlier != null) {
                    throw new Failure(
                            "yaml: mapping key " + Quoting.quote(key.text()) + " already defined at line "
                                    + positionOf(earlier.key()).line(),
                            positionOf(nodes.get(i)));
                }
            }
        }
        for (Node source : merged) {
            if (!(resolved(source) instanceof Node.Mapping map)) {
                throw new Failure("yaml: map merge requires map or sequence of maps as the value", positionOf(source));
            }
            pairs(map, depth + 1).forEach(pairs::putIfAbsent);
        }
        return pairs;
    }

    /** A node's Go value, with its integers kept and with the place of each key. */
    public @Nullable Object decode(Node node) {
        return decode(node, 0);
    }

    private @Nullable Object decode(Node node, int depth) {
        count(depth);
        if (resolved(node) instanceof Node.Mapping mapping) {
            Dict dict = new Dict();
            boolean hasTypedKey = false;
            for (Map.Entry<String, Pair> entry : pairs(mapping, depth).entrySet()) {
                Pair pair = entry.getValue();
                hasTypedKey |= !(decode(pair.key(), depth) instanceof String);
                dict.putEntry(entry.getKey(), new Dict.Entry(decode(pair.value(), depth + 1), positionOf(pair.key())));
            }
            return hasTypedKey ? dict.as(Emitter.TYPED_KEYS) : dict;
        } else if (resolved(node) instanceof Node.Sequence sequence) {
            List<@Nullable Object> items = new ArrayList<>(sequence.items().size());
            for (Node item : sequence.items()) {
                items.add(decode(item, depth + 1));
            }
            return Slice.of(items);
        }
        return scalarValue((Node.Scalar) resolved(node));
    }

    private static @Nullable Object scalarValue(Node.Scalar scalar) {
        return switch (GoString.trimPrefix(scalar.tag(), YamlTags.STANDARD)) {
            case "" -> scalar.plain() ? ScalarTypes.resolveInYaml12(scalar.text()) : scalar.text();
            case "null", "bool", "int", "timestamp" -> ScalarTypes.resolveInYaml12(scalar.text());
            case "float" ->
                ScalarTypes.resolve(scalar.text()) instanceof Int whole
                        ? (Object) whole.toDouble()
                        : ScalarTypes.resolve(scalar.text());
            case "binary" -> BaseCodecs.decode64(scalar.text());
            default -> scalar.text();
        };
    }

    /** Aliases can make a short text hold itself, or stand for billions of values. */
    private void count(int depth) {
        Budget.checkNesting(depth);
        Budget.checkItems((double) ++visited);
    }
}
