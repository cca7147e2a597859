package dev.pintle.chart.internal.yaml;

import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sets a string in YAML or JSON text, and leaves every other byte as it is. Whether an edit is right depends on the
 * value's characters and on what shares it through an anchor. So this proposes edits, and the caller reads each and judges it.
 */
public final class YamlEditor {
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|[\r\n]|\302\205|\342\200[\250\251]");
    private static final Pattern REST_OF_LINE = Pattern.compile("[^\r\n]*+");
    private static final String GAP = "(?:\\s|#[^\r\n]*+)*+";
    private static final Pattern ANCHOR_AND_TAG = Pattern.compile("(?:" + GAP + "[&!][^\\s,\\]}]*+)*+");
    private static final Pattern TO_TOKEN = Pattern.compile(GAP);
    private static final Pattern COLON = Pattern.compile(GAP + ":");
    private static final Pattern CLOSING_BRACKET = Pattern.compile(GAP + ",?" + GAP + "[\\]}]");
    private static final Pattern BLOCK_HEADER = Pattern.compile("[|>][-+0-9]*+");
    private static final Pattern SPACE = Pattern.compile("\\s*+");
    private static final Pattern QUOTED = Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+'");

    private record Entry(Node.Mapping map, Node key, Node value) {}

    private final String text;
    private final Node root;
    private final List<Integer> lineStarts = new ArrayList<>();

    /** The text has one char for each byte, and must be one that {@link Yaml#read} takes. */
    public YamlEditor(String text) {
        this.text = text;
        this.root = new NodeParser(text).firstDocument();
        lineStarts.add(text.startsWith("\357\273\277") ? 3 : 0);
        LINE_BREAK.matcher(text).results().forEach(found -> lineStarts.add(found.end()));
    }

    /**
     * The text with a key set, by the least intrusive edit that the judge accepts: the value is replaced where it is written, or
     * else its alias is, or else the key is added.
     *
     * @param path to the key's map: a {@code String} for each key, and an {@code Integer} for each item of a list
     * @param judge gets text that may not parse
     */
    public Optional<String> with(List<Object> path, String key, String value, Predicate<String> judge) {
        Optional<Node> found = Optional.of(root);
        for (Object step : path) {
            found = found.flatMap(node -> child(node, step));
        }
        if (found.isEmpty() || !(resolved(found.get()) instanceof Node.Mapping map)) {
            return Optional.empty();
        }
        Optional<Entry> entry = entry(map, key);
        Stream<String> replaced = entry.stream().flatMap(written -> replacements(written, value));
        boolean isOwn = entry.filter(written -> written.map().start().equals(map.start()))
                .isPresent();
        return Stream.concat(replaced, isOwn ? Stream.empty() : insertions(map, key, value))
                .filter(judge)
                .findFirst();
    }

    private static Optional<Node> child(Node node, Object step) {
        return step instanceof Integer index && resolved(node) instanceof Node.Sequence list
                ? list.items().stream().skip(index).findFirst()
                : entry(node, step).map(Entry::value);
    }

    /** As {@link Yaml#read} picks it: the last of a map's entries, {@code <<} included, and the first of several merged maps. */
    private static Optional<Entry> entry(Node node, Object key) {
        if (resolved(node) instanceof Node.Sequence merged) {
            return merged.items().stream()
                    .flatMap(map -> entry(map, key).stream())
                    .findFirst();
        }
        return resolved(node) instanceof Node.Mapping map
                ? lastToFirst(map)
                        .flatMap(entry -> isNamed(entry, "<<")
                                ? entry(entry.value(), key).stream()
                                : Stream.of(entry).filter(own -> isNamed(own, key)))
                        .findFirst()
                : Optional.empty();
    }

    private static Stream<Entry> lastToFirst(Node.Mapping map) {
        List<Node> nodes = map.keysAndValues();
        return IntStream.iterate(nodes.size() - 2, i -> i >= 0, i -> i - 2)
                .mapToObj(i -> new Entry(map, nodes.get(i), nodes.get(i + 1)));
    }

    private static boolean isNamed(Entry entry, Object name) {
        return resolved(entry.key()) instanceof Node.Scalar key && key.text().equals(name);
    }

    private static Node resolved(Node node) {
        return node instanceof Node.Alias alias ? alias.target() : node;
    }

    private Stream<String> replacements(Entry entry, String value) {
        Node old = entry.value();
        if (isBlank(old)) {
            int end = end(entry);
            return spellings(' ', value)
                    .map(spelt -> splice(
                            end, end, (text.charAt(end - 1) == ':' || hasAnchorOrTag(old) ? " " : ": ") + spelt));
        }
        Stream<String> whereWritten = resolved(old) instanceof Node.Scalar scalar && !isBlank(scalar)
                ? replacements(scalar, value)
                : Stream.empty();
        return old instanceof Node.Alias
                ? Stream.concat(whereWritten, spellings(' ', value).map(spelt -> splice(start(old), end(old), spelt)))
                : whereWritten;
    }

    private Stream<String> replacements(Node.Scalar old, String value) {
        int start = start(old);
        int end = end(old);
        int header = past(BLOCK_HEADER, start);
        if (header == start) {
            return spellings(text.charAt(start), value).map(spelt -> splice(start, end, spelt));
        }
        int lineEnd = past(REST_OF_LINE, header);
        return Stream.of(
                splice(Math.min(past(SPACE, lineEnd), end), end, value),
                splice(start, end, JsonWriter.compact(value) + text.substring(header, lineEnd)));
    }

    /** After each entry in turn, from the last, and in that entry's style. */
    private Stream<String> insertions(Node.Mapping map, String key, String value) {
        boolean inFlow = text.charAt(start(map)) == '{';
        return lastToFirst(map).flatMap(entry -> {
            YamlToken first = entry.key().start();
            int keyStart = offset(first);
            String before = text.substring(keyStart - first.column(), keyStart);
            String newLine = (text.contains("\r\n") ? "\r\n" : "\n") + before.replaceAll("[^\t]", " ");
            String separator = !inFlow ? newLine : before.isBlank() ? "," + newLine : ", ";
            int place = inFlow ? end(entry) : past(REST_OF_LINE, end(entry));
            char quote = text.charAt(keyStart) == '"' ? '"' : ' ';
            String name = quote == '"' ? JsonWriter.compact(key) : key;
            return spellings(quote, value).map(spelt -> splice(place, place, separator + name + ": " + spelt));
        });
    }

    /** First in the style that begins with this char, and then in double quotes, which can hold anything. */
    private static Stream<String> spellings(char first, String value) {
        String quoted = JsonWriter.compact(value);
        if (first == '"' || !value.matches("[!-~]+")) {
            return Stream.of(quoted);
        }
        // Other readers than Helm's may give a type to more plain words, such as 1:30 or a date.
        boolean isWord = value.matches("[A-Za-z][\\w./+=~-]*");
        return first == '\''
                ? Stream.of("'" + value.replace("'", "''") + "'", quoted)
                : isWord ? Stream.of(value, quoted) : Stream.of(quoted);
    }

    /** Whether nothing is written for the value, as in {@code key:}. */
    private static boolean isBlank(Node node) {
        return node instanceof Node.Scalar scalar
                && scalar.plain()
                && scalar.text().isEmpty();
    }

    private static boolean hasAnchorOrTag(Node node) {
        return node.start().type() == YamlToken.TokenType.ANCHOR || node.start().type() == YamlToken.TokenType.TAG;
    }

    /** Past the node's anchor and tag. */
    private int start(Node node) {
        int first = offset(node.start());
        return hasAnchorOrTag(node) ? past(TO_TOKEN, past(ANCHOR_AND_TAG, first)) : first;
    }

    private int end(Entry entry) {
        return isBlank(entry.value()) && !hasAnchorOrTag(entry.value())
                ? past(COLON, end(entry.key()))
                : end(entry.value());
    }

    private int end(Node node) {
        if (isBlank(node)) {
            return past(ANCHOR_AND_TAG, offset(node.start()));
        }
        int start = start(node);
        if (node instanceof Node.Alias) {
            return start + 1 + node.start().text().length();
        } else if (node instanceof Node.Scalar scalar) {
            int quoteEnd = past(QUOTED, start);
            return quoteEnd > start
                    ? quoteEnd
                    : pastWords(scalar.text(), scalar.plain() ? start : past(REST_OF_LINE, start));
        }
        int end = node instanceof Node.Sequence list && !list.items().isEmpty()
                ? end(list.items().get(list.items().size() - 1))
                : node instanceof Node.Mapping map
                        ? lastToFirst(map).findFirst().map(this::end).orElse(start + 1)
                        : start + 1;
        return "[{".indexOf(text.charAt(start)) >= 0 ? past(CLOSING_BRACKET, end) : end;
    }

    /** A plain or a block scalar has no escapes, so its text differs from what is written only in white space. */
    private int pastWords(String words, int start) {
        int end = start;
        for (String word : words.split("\\s+", -1)) {
            end = word.isEmpty() ? end : Math.min(past(SPACE, end) + word.length(), text.length());
        }
        return end;
    }

    private int offset(YamlToken token) {
        return token.line() < lineStarts.size() ? lineStarts.get(token.line()) + token.column() : text.length();
    }

    /** Where a match that begins at the offset ends, or the offset if there is none. */
    private int past(Pattern pattern, int offset) {
        Matcher matcher = pattern.matcher(text).region(offset, text.length());
        return matcher.lookingAt() ? matcher.end() : offset;
    }

    private String splice(int start, int end, String replacement) {
        return text.substring(0, start) + replacement + text.substring(end);
    }
}
