package dev.pintle.builds.internal;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlEditor;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets one key in the text of a values.yaml, and leaves every other byte as it is. Texts have one char for each byte. */
public final class ValueSetter {
    private static final String STEP = "((?:[^.\\[\\\\]|\\\\.)++)|\\[(\\d{1,6})]";
    private static final Pattern KEY = Pattern.compile("(?:[^.\\[\\\\]|\\\\.)++(?:\\[\\d{1,6}])*+");
    private static final Pattern EMPTY_MAP = Pattern.compile("\\{ *}");

    private final String file;
    private final String text;
    private final String key;
    private final ValuePath path;
    private final Dict values;

    /** The longest start of the path that has a value other than null. */
    private final ValuePath present;

    /**
     * Reads the file.
     *
     * @param key as {@code --set} takes it
     */
    public ValueSetter(String file, String content, String key) {
        this.file = file;
        this.text = ValuesFile.toUtf8(content);
        this.key = key;
        this.path = parse(key);
        this.values = ValuesFile.parse(GoString.of(file), text);
        ValuePath found = path;
        while (valueAt(found, values) == null) {
            found = found.parent();
        }
        this.present = found;
    }

    private ValuePath parse(String key) {
        if (!key.matches(KEY + "(?:\\." + KEY + ")*+")) {
            throw refusal("a key is written as image.tag, args[0] or labels.example\\.com/team");
        }
        return new ValuePath(Pattern.compile(STEP)
                .matcher(key)
                .results()
                .map(step -> step.group(1) == null
                        ? (Object) Integer.valueOf(step.group(2))
                        : GoString.of(step.group(1).replaceAll("\\\\(.)", "$1")))
                .toList());
    }

    /** The value that is replaced. */
    public @Nullable Object earlier() {
        return valueAt(path, values);
    }

    /** Whether the key joins a map that has other keys, as a misspelt one does. */
    public boolean isUndeclared() {
        return present.size() < path.size()
                && valueAt(present, values) instanceof Dict map
                && map.size() > 0
                && path.first(present.size() + 1).in(values) == null;
    }

    /** The text with the key set to a scalar, which is given as YAML. */
    public String setTo(String scalar) {
        Object reached = valueAt(present, values);
        if (present.equals(path) && (reached instanceof Dict || reached instanceof Slice)) {
            throw refusal("it is a map or a list, so set one of its parts");
        } else if (path.after(present.size()).steps().stream().anyMatch(Integer.class::isInstance)
                || path.steps().get(path.size() - 1) instanceof Integer) {
            return replaceItem(GoString.of(scalar));
        } else if (!present.equals(path) && !(reached instanceof Dict)) {
            throw refusal(GoString.text(present.toString()) + " is not a map");
        }
        return setKey(present.equals(path) ? path.parent() : present, GoString.of(scalar));
    }

    /** Writes the next key of the path into a map, with any further keys as flow maps. */
    private String setKey(ValuePath map, String scalar) {
        String name = (String) path.steps().get(map.size());
        String value = scalar;
        for (int i = path.size() - 1; i > map.size(); i--) {
            value = "{" + spelt((String) path.steps().get(i)) + ": " + value + "}";
        }
        Dict wanted = GoValues.deepCopyOf(values);
        ((Dict) requireNonNull(valueAt(map, wanted))).put(name, Yaml.read(value));
        Object leaf = Yaml.read(scalar);
        Predicate<Dict> onlyThisChanged = edited -> GoValues.deepEqual(edited, wanted);
        // A value that is written at the path may have an anchor, whose aliases are meant to follow it.
        Predicate<Dict> aliasesFollowed =
                edited -> isWrittenAtPath() && GoValues.deepEqual(valueAt(path, edited), leaf);
        String written = value;
        return Stream.of(onlyThisChanged, aliasesFollowed)
                .flatMap(judge -> edit(map, name, written, edited -> passes(edited, judge)).stream())
                .findFirst()
                .orElseThrow(this::unreachable);
    }

    /** {@link YamlEditor} writes only strings into maps that have entries, so it is given words that are then replaced. */
    private Optional<String> edit(ValuePath map, String name, String value, Predicate<String> judge) {
        String word = YamlScalars.unusedWord(text + name + value);
        Pattern words = Pattern.compile("([\"']?)" + word + "([kv])\\1");
        UnaryOperator<String> finish = edited -> words.matcher(edited)
                .replaceAll(found -> Matcher.quoteReplacement(found.group(2).equals("k") ? spelt(name) : value));
        String entry = spelt(name) + ": " + value;
        Stream<String> inEmptyMap = EMPTY_MAP
                .matcher(text)
                .results()
                .map(found -> text.substring(0, found.start()) + "{" + entry + "}" + text.substring(found.end()));
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        String appended = text + (text.isEmpty() || text.endsWith("\n") ? "" : lineEnd) + entry + lineEnd;
        boolean isNew = map.then(name).in(values) == null;
        return new YamlEditor(text)
                .with(map.steps(), isNew ? word + "k" : name, word + "v", edited -> judge.test(finish.apply(edited)))
                .map(finish)
                .or(() -> Stream.concat(inEmptyMap, Stream.of(appended))
                        .filter(edited -> isNew && judge.test(edited))
                        .findFirst());
    }

    /** The editor cannot name an item of a list, so each possible end on the item's line is tried. */
    private String replaceItem(String scalar) {
        if (!(path.steps().get(path.size() - 1) instanceof Integer index)
                || !(valueAt(path.parent(), values) instanceof Slice list)
                || index >= list.size()) {
            throw refusal("only an item that a list has can be set");
        }
        List<@Nullable Object> wanted = new ArrayList<>(list.items());
        wanted.set(index, Yaml.read(scalar));
        if (!(nodeAt(path) instanceof Node.Scalar item)) {
            throw unreachable();
        }
        int start = Pattern.compile("(?m)^")
                        .matcher(text)
                        .results()
                        .skip(item.start().line())
                        .mapToInt(MatchResult::start)
                        .findFirst()
                        .orElse(text.length())
                + item.start().column();
        return IntStream.iterate(start + 1, end -> end <= text.length() && text.charAt(end - 1) != '\n', end -> end + 1)
                .filter(end -> text.charAt(end - 1) != ' '
                        && (end == text.length() || " ,]\r\n".indexOf(text.charAt(end)) >= 0))
                .mapToObj(end -> text.substring(0, start) + scalar + text.substring(end))
                .filter(edited -> passes(
                        edited,
                        read -> valueAt(path.parent(), read) instanceof Slice items
                                && GoValues.deepEqual(items, Slice.of(wanted))))
                .findFirst()
                .orElseThrow(this::unreachable);
    }

    /** Whether as much of the path as the values have is written out, with no alias and no merge on the way. */
    private boolean isWrittenAtPath() {
        boolean hasNull =
                present.size() < path.size() && path.first(present.size() + 1).in(values) != null;
        Node node = nodeAt(path.first(present.size() + (hasNull ? 1 : 0)));
        return node != null && !(node instanceof Node.Alias);
    }

    private @Nullable Node nodeAt(ValuePath place) {
        Node node = new NodeParser(text).firstDocument();
        for (Object step : place.steps()) {
            Node parent = node;
            node = null;
            if (step instanceof Integer index
                    && parent instanceof Node.Sequence list
                    && index < list.items().size()) {
                node = list.items().get(index);
            } else if (parent instanceof Node.Mapping map) {
                for (int i = 0; i < map.keysAndValues().size(); i += 2) {
                    if (map.keysAndValues().get(i) instanceof Node.Scalar name
                            && name.text().equals(step)) {
                        node = map.keysAndValues().get(i + 1);
                    }
                }
            }
        }
        return node;
    }

    private boolean passes(String edited, Predicate<Dict> judge) {
        try {
            return judge.test(ValuesFile.parse(GoString.of(file), edited));
        } catch (Failure doesNotParse) {
            return false;
        }
    }

    private static String spelt(String name) {
        return name.matches("[A-Za-z][\\w./-]*") && !ScalarTypes.needsQuotes(name)
                ? name
                : GoString.of(YamlScalars.quoted(GoString.text(name)));
    }

    private static @Nullable Object valueAt(ValuePath place, Dict root) {
        Dict.Entry entry = place.in(root);
        return entry == null ? null : entry.value();
    }

    private OperationFailure unreachable() {
        return refusal(
                "it comes from an alias, or from a later document. Write the key out, or put a placeholder there");
    }

    private OperationFailure refusal(String reason) {
        return new OperationFailure("cannot set " + key + " in " + file + ": " + reason);
    }
}
