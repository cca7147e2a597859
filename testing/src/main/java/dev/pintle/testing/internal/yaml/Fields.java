package dev.pintle.testing.internal.yaml;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map of a suite, read by the types that its fields should have. A field that is null counts as absent. */
public final class Fields {
    private final YamlDocument document;
    private final Node node;
    private final Map<String, YamlDocument.Pair> pairs;
    private final Set<String> asked = new LinkedHashSet<>();
    private final List<Fields> inner = new ArrayList<>();

    private Fields(YamlDocument document, Node node, String what) {
        this.document = document;
        this.node = node;
        if (YamlDocument.resolved(node) instanceof Node.Mapping mapping) {
            this.pairs = document.pairs(mapping);
        } else if (YamlDocument.isNull(node)) {
            this.pairs = new HashMap<>();
        } else {
            throw new Failure(what + " must be a map", document.positionOf(node));
        }
    }

    public static Fields of(YamlDocument document, String what) {
        return new Fields(document, document.root(), what);
    }

    public Position position() {
        return document.positionOf(node);
    }

    /** Where the key stands, or else where the map does. */
    public Position positionOf(String key) {
        YamlDocument.Pair pair = pairs.get(key);
        return document.positionOf(pair == null ? node : pair.key());
    }

    public List<String> keys() {
        return List.copyOf(pairs.keySet());
    }

    /** Lets the keys be written in any case, as those of an assertion's options may be. */
    public Fields inAnyCase(List<String> names) {
        for (String key : keys()) {
            names.stream()
                    .filter(key::equalsIgnoreCase)
                    .findFirst()
                    .ifPresent(name -> pairs.put(name, requireNonNull(pairs.remove(key))));
        }
        return this;
    }

    public boolean has(String key) {
        return at(key) != null;
    }

    /** Any scalar as it is written, so that 1.10 keeps its zero. Empty if it is absent. */
    public String text(String key) {
        Node value = at(key);
        return value == null ? "" : text(key, value);
    }

    public List<String> texts(String key) {
        return items(key).stream()
                .map(item -> text("each item of " + key, item))
                .toList();
    }

    public boolean isOn(String key) {
        if (has(key) && !(ScalarTypes.resolve(text(key)) instanceof Boolean)) {
            throw new Failure(key + " must be true or false", positionOf(key));
        }
        return Objects.equals(ScalarTypes.resolve(text(key)), true);
    }

    public OptionalInt integer(String key) {
        if (!has(key)) {
            return OptionalInt.empty();
        } else if (value(key) instanceof Int number && number.value() == (int) number.value()) {
            return OptionalInt.of((int) number.value());
        }
        throw new Failure(key + " must be a whole number", positionOf(key));
    }

    public OptionalLong longInteger(String key) {
        return value(key) instanceof Int number
                ? OptionalLong.of(number.value())
                : integer(key).stream().asLongStream().findAny();
    }

    public @Nullable Object value(String key) {
        Node value = at(key);
        return value == null ? null : document.decode(value);
    }

    /** A map whose keys are the user's. */
    public Dict dict(String key) {
        if (has(key) && !(YamlDocument.resolved(requireNonNull(at(key))) instanceof Node.Mapping)) {
            throw new Failure(key + " must be a map", positionOf(key));
        }
        return value(key) instanceof Dict dict ? dict : new Dict();
    }

    public List<Dict> dicts(String key) {
        return items(key).stream()
                .map(item -> {
                    if (document.decode(item) instanceof Dict dict) {
                        return dict;
                    }
                    throw new Failure("each item of " + key + " must be a map", document.positionOf(item));
                })
                .toList();
    }

    /** An empty map if it is absent. */
    public Fields map(String key) {
        Node value = at(key);
        return kept(new Fields(document, value != null ? value : new Node.Mapping(node.start(), List.of()), key));
    }

    public List<Fields> maps(String key) {
        return items(key).stream()
                .map(item -> kept(new Fields(document, item, "each item of " + key)))
                .toList();
    }

    /** Fails on the first key, here or below, that nobody has asked for. */
    public void refuseUnknown() {
        for (String key : pairs.keySet()) {
            if (!asked.contains(key)) {
                throw new Failure("field " + key + " not found" + didYouMean(key, asked), positionOf(key));
            }
        }
        inner.forEach(Fields::refuseUnknown);
    }

    public static String didYouMean(String typed, Collection<String> names) {
        return DidYouMean.nearest(typed, names)
                .map(name -> "; did you mean " + name + "?")
                .orElse("");
    }

    private Fields kept(Fields fields) {
        inner.add(fields);
        return fields;
    }

    private @Nullable Node at(String key) {
        asked.add(key);
        YamlDocument.Pair pair = pairs.get(key);
        return pair == null || YamlDocument.isNull(pair.value()) ? null : pair.value();
    }

    private List<Node> items(String key) {
        Node value = at(key);
        if (value == null) {
            return List.of();
        } else if (YamlDocument.resolved(value) instanceof Node.Sequence list) {
            return list.items().stream()
                    .filter(item -> !YamlDocument.isNull(item))
                    .toList();
        }
        throw new Failure(key + " must be a list", positionOf(key));
    }

    private String text(String what, Node value) {
        if (YamlDocument.resolved(value) instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw new Failure(what + " must be text, not a map or a list", document.positionOf(value));
    }
}
