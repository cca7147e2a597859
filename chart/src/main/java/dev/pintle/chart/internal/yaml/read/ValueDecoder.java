package dev.pintle.chart.internal.yaml.read;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a document's tree into Go values: string keys in sorted order, merges applied and aliases copied out. */
public final class ValueDecoder {
    /** Stands for a key that JSON cannot hold. It is not valid UTF-8, so no real key is equal to it. */
    private static final String UNFIT_KEY = "\377";

    private final boolean keepsIntegers;
    private final @Nullable String file;
    private final int linesBefore;
    private final Set<Node> expanding = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private @Nullable Consumer<String> onRepeatedKey;
    private boolean joinsRepeated;
    private int decoded;
    private int decodedInAliases;

    /** The size of the scalars with aliases written out, since whatever writes the value goes through each copy. */
    private long textBytes;

    /**
     * Something that JSON cannot hold: an infinity, a NaN, or a key that is null or too large. Each is left in the
     * result as a NaN, and is an error only if no later key replaces it.
     */
    private @Nullable Node unfitForJson;

    private @Nullable String unfitKeyProblem;

    /** A decoder for one document. Given a file's name, it records in each map entry where its key is. */
    public ValueDecoder(boolean keepsIntegers, @Nullable String file, int linesBefore) {
        this.keepsIntegers = keepsIntegers;
        this.file = file;
        this.linesBefore = linesBefore;
    }

    public static ValueDecoder watchingRepeats(Consumer<String> onRepeatedKey, boolean joinsRepeated) {
        ValueDecoder decoder = new ValueDecoder(true, null, 0);
        decoder.onRepeatedKey = onRepeatedKey;
        decoder.joinsRepeated = joinsRepeated;
        return decoder;
    }

    @Nullable
    public Object document(Node root) {
        Object value = value(root, 0);
        if (unfitForJson != null) {
            try {
                JsonWriter.compact(value);
            } catch (GoError e) {
                throw error(unfitForJson, requireNonNullElse(unfitKeyProblem, e.getMessage()));
            }
        }
        return value;
    }

    private @Nullable Object value(Node node, int depth) {
        count(node, depth);
        if (node instanceof Node.Scalar scalar) {
            Object value = scalar(scalar);
            if (value instanceof Double real && !Double.isFinite(real) && unfitForJson == null) {
                unfitForJson = node;
            }
            return value instanceof Int integer && !keepsIntegers ? (Object) integer.toDouble() : value;
        } else if (node instanceof Node.Mapping mapping) {
            Dict dict = new Dict();
            return addEntries(mapping, dict, depth) ? dict : dict.pick(dict.sortedKeys());
        } else if (node instanceof Node.Sequence sequence) {
            List<@Nullable Object> items = new ArrayList<>(sequence.items().size());
            for (Node item : sequence.items()) {
                items.add(value(item, depth + 1));
            }
            return Slice.of(items);
        } else if (node instanceof Node.Decoded earlier) {
            return earlier.value();
        }
        Node.Alias alias = (Node.Alias) node;
        if (!expanding.add(alias)) {
            throw error(alias, "yaml: anchor '" + alias.start().text() + "' value contains itself");
        }
        Object value = value(alias.target(), depth + 1);
        expanding.remove(alias);
        return value;
    }

    /** Helm's guard against exponential aliases: the larger the document, the smaller the share they may make. */
    private void count(Node node, int depth) {
        Budget.checkNesting(depth);
        Budget.checkSize(++decoded);
        Memory.need((double) decoded * Memory.PER_MAP);
        decodedInAliases += expanding.isEmpty() ? 0 : 1;
        if (decodedInAliases > 100 && decoded > 1000) {
            double size = Math.max(0, Math.min(1, (decoded - 400_000) / 3_600_000.0));
            if ((double) decodedInAliases / decoded > 0.99 - 0.89 * size) {
                throw error(node, "yaml: document contains excessive aliasing");
            }
        }
    }

    /** Decodes a mapping's entries, and tells whether the keys came sorted, as they do in generated text. */
    private boolean addEntries(Node.Mapping mapping, Dict entries, int depth) {
        boolean inOrder = true;
        String previous = "";
        List<Node> nodes = mapping.keysAndValues();
        for (int i = 0; i < nodes.size(); i += 2) {
            Node key = nodes.get(i);
            if (key instanceof Node.Scalar scalar && isMergeKey(scalar)) {
                merge(nodes.get(i + 1), entries, depth);
                inOrder = false;
            } else {
                count(key, depth);
                Position origin = file == null
                        ? null
                        : new Position(
                                file,
                                linesBefore + key.start().line() + 1,
                                key.start().column() + 1);
                String name = key(key, depth);
                Object value = value(nodes.get(i + 1), depth + 1);
                if (onRepeatedKey != null && name != null && entries.has(name)) {
                    onRepeatedKey.accept("line " + (key.start().line() + 1) + ": key " + Quoting.quote(name)
                            + " already set in map");
                    value = joinsRepeated ? joined(entries.get(name), value) : value;
                }
                String kept = name == null ? UNFIT_KEY : name;
                entries.putEntry(kept, new Dict.Entry(name == null ? Double.NaN : value, origin));
                inOrder = inOrder && previous.compareTo(kept) <= 0;
                previous = kept;
            }
        }
        return inOrder;
    }

    private static @Nullable Object joined(@Nullable Object earlier, @Nullable Object later) {
        if (earlier instanceof Slice first && later instanceof Slice second) {
            List<@Nullable Object> items = new ArrayList<>(first.items());
            items.addAll(second.items());
            return Slice.of(items);
        } else if (earlier instanceof Dict first && later instanceof Dict second) {
            second.keys().forEach(key -> first.put(key, joined(first.get(key), second.get(key))));
            return first;
        }
        return later == null ? earlier : later;
    }

    private static boolean isMergeKey(Node.Scalar key) {
        return key.text().equals("<<")
                && (key.tag().isEmpty()
                        ? key.plain()
                        : key.tag().equals("!") || key.tag().equals(YamlTags.STANDARD + "merge"));
    }

    /** Applies a {@code <<} key. It overwrites the keys before it, and the first of several maps wins. */
    private void merge(Node source, Dict entries, int depth) {
        List<Node> maps = source instanceof Node.Sequence sequence ? sequence.items() : List.of(source);
        for (int i = maps.size() - 1; i >= 0; i--) {
            if (!(resolved(maps.get(i)) instanceof Node.Mapping)
                    || !(value(maps.get(i), depth + 1) instanceof Dict dict)) {
                throw error(source, "yaml: map merge requires map or sequence of maps as the value");
            }
            dict.entries().forEach(entry -> entries.putEntry(entry.getKey(), entry.getValue()));
        }
    }

    private static Node resolved(Node node) {
        return node instanceof Node.Alias alias ? alias.target() : node;
    }

    /** A key as the string that it becomes, or null if JSON cannot hold it. */
    private @Nullable String key(Node node, int depth) {
        if (!(resolved(node) instanceof Node.Scalar scalar)) {
            // A fault inside the key is reported first.
            throw error(node, "yaml: invalid map key: " + goSyntax(value(node, depth + 1)));
        }
        Object key = scalar(scalar);
        if (key instanceof String name) {
            return name;
        } else if (key == null || GoValues.typeOf(key) == GoType.UINT64) {
            unfitForJson = node;
            unfitKeyProblem = "unsupported map key of type: " + (key == null ? "null" : "uint64");
            return null;
        }
        return key instanceof Double real ? ScalarTypes.special(Floats.formatAsFloat32(real)) : Fmt.value(key);
    }

    private @Nullable Object scalar(Node.Scalar scalar) {
        String text = scalar.text();
        textBytes += text.length();
        if (!Budget.allowsBytes((double) textBytes)) {
            throw Limit.TEXT.exceeded("the document, with its aliases written out, is longer than the limit of "
                    + Limit.TEXT.current() + " MiB");
        }
        if (scalar.tag().isEmpty()) {
            return scalar.plain() ? ScalarTypes.resolve(text) : text;
        }
        String wanted =
                scalar.tag().startsWith(YamlTags.STANDARD) ? scalar.tag().substring(YamlTags.STANDARD.length()) : "";
        return switch (wanted) {
            case "binary" -> binary(scalar);
            case "null", "bool", "int", "float", "timestamp" -> tagged(scalar, wanted);
            default -> text;
        };
    }

    private @Nullable Object tagged(Node.Scalar scalar, String wanted) {
        Object value = ScalarTypes.resolve(scalar.text());
        String actual = value == null
                ? "null"
                : value instanceof Boolean
                        ? "bool"
                        : value instanceof Int ? "int" : value instanceof Double ? "float" : "str";
        if (wanted.equals("float") && value instanceof Int integer && integer.type() == GoType.INT) {
            return integer.toDouble();
        } else if (!wanted.equals(actual) && !(wanted.equals("timestamp") && ScalarTypes.isTimestamp(scalar.text()))) {
            throw error(scalar, "yaml: cannot decode !!" + actual + " `" + scalar.text() + "` as a !!" + wanted);
        }
        return value;
    }

    private String binary(Node.Scalar scalar) {
        try {
            return GoString.toValid(BaseCodecs.decode64(scalar.text()));
        } catch (GoError e) {
            throw error(scalar, "yaml: !!binary value contains invalid base64 data");
        }
    }

    /** A key as Helm's error shows it. The commonest key that is a map is an unquoted <code>{{ action }}</code>. */
    private static String goSyntax(@Nullable Object value) {
        if (value instanceof Dict dict) {
            return dict.keys().stream()
                    .map(key -> goSyntax(key) + ":" + goSyntax(dict.get(key)))
                    .collect(Collectors.joining(", ", "map[interface {}]interface {}{", "}"));
        } else if (value instanceof Slice slice) {
            return slice.items().stream()
                    .map(ValueDecoder::goSyntax)
                    .collect(Collectors.joining(", ", "[]interface {}{", "}"));
        }
        return value == null
                ? "interface {}(nil)"
                : value instanceof String text ? Quoting.quote(text) : Fmt.value(value);
    }

    private static YamlError error(Node node, String problem) {
        return YamlError.converting(problem, node.start().line(), node.start().column());
    }
}
