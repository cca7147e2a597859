package dev.pintle.chart.internal.yaml;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the keys that a strict reader refuses because their map has them already, merged ones included. */
public final class RepeatedKeys {
    private final List<String> lines = new ArrayList<>();
    private int firstLine;

    private RepeatedKeys() {}

    /** Helm's error for a text's repeated keys. It must have parsed, which shows that its aliases are within limits. */
    public static Optional<Failure> in(String text, String file) {
        RepeatedKeys found = new RepeatedKeys();
        found.visit(new NodeParser(Yaml.fromUtf16(text)).firstDocument(), new HashSet<>());
        String message = "error converting YAML to JSON: yaml: unmarshal errors:" + String.join("", found.lines);
        return found.lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new Failure(message, new Position(file, found.firstLine, 1)));
    }

    /** Searches a node. A map that is merged into another shares the set of keys of that one. */
    private void visit(Node node, Set<String> keys) {
        if (node instanceof Node.Alias alias) {
            visit(alias.target(), keys);
        } else if (node instanceof Node.Sequence sequence) {
            sequence.items().forEach(item -> visit(item, new HashSet<>(keys)));
        } else if (node instanceof Node.Mapping mapping) {
            for (int i = 0; i < mapping.keysAndValues().size(); i += 2) {
                entry(mapping.keysAndValues().get(i), mapping.keysAndValues().get(i + 1), keys);
            }
        }
    }

    private void entry(Node key, Node value, Set<String> keys) {
        if (!((key instanceof Node.Alias alias ? alias.target() : key) instanceof Node.Scalar scalar)) {
            return;
        } else if (scalar.plain() && scalar.text().equals("<<")) {
            (value instanceof Node.Sequence maps ? maps.items() : List.of(value)).forEach(map -> visit(map, keys));
            return;
        }
        visit(value, new HashSet<>());
        Object typed = scalar.plain() ? ScalarTypes.resolve(scalar.text()) : scalar.text();
        String shown = typed instanceof String string ? Quoting.quote(string) : Fmt.value(typed);
        if (!keys.add(shown)) {
            firstLine = lines.isEmpty() ? key.start().line() + 1 : firstLine;
            boolean isEmpty = value instanceof Node.Scalar own
                    && own.plain()
                    && own.text().isEmpty();
            lines.add("\n  line " + ((isEmpty ? key : value).start().line() + 1) + ": key " + shown
                    + " already set in map");
        }
    }
}
