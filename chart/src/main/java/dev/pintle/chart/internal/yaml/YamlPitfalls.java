package dev.pintle.chart.internal.yaml;

import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a YAML file says that is lost when Helm reads it: repeated keys, the spelling of scalars, and anchors. */
public final class YamlPitfalls {
    /** A key that a map has twice. The path is made of keys and indexes. */
    public record RepeatedKey(List<Object> path, Position first, Position again) {}

    /**
     * An unquoted number or boolean that Go prints in another way.
     *
     * @param key where the key stands that holds it, or that holds its list
     */
    public record Respelt(List<Object> path, Position key, Position position, String written, Object value) {}

    /** A key that is read as a boolean or a number, and so gets another name. */
    public record RenamedKey(List<Object> path, Position position, String written) {}

    /** Real values nest about ten deep. Past this, the cost of the paths would grow faster than the file. */
    private static final int MAX_DEPTH = 64;

    private final String file;
    private final Set<RepeatedKey> repeatedKeys = new LinkedHashSet<>();
    private final List<Respelt> respelt = new ArrayList<>();
    private final List<RenamedKey> renamedKeys = new ArrayList<>();
    private final Set<Position> anchorHolders = new HashSet<>();
    private final IdentityHashMap<Node, Trail> firstSeen = new IdentityHashMap<>();
    private int linesBefore;

    /** The path from the root to a node. It is linked, so that a deep document costs no more than a flat one. */
    private record Trail(@Nullable Trail outer, Object step, Position key, int depth) {
        Trail(@Nullable Trail outer, Object step, Position key) {
            this(outer, step, key, outer == null ? 1 : outer.depth + 1);
        }

        boolean isShallow() {
            return depth <= MAX_DEPTH;
        }

        List<Object> path() {
            Deque<Object> steps = new ArrayDeque<>();
            for (Trail trail = this; trail != null; trail = trail.outer) {
                steps.addFirst(trail.step);
            }
            return List.copyOf(steps);
        }
    }

    public YamlPitfalls(String file) {
        this.file = file;
    }

    /** Searches one document. It must have been read before, which shows that its aliases stay within the limits. */
    public void addDocument(String text, int linesBeforeIt) {
        linesBefore = linesBeforeIt;
        if (new NodeParser(text).firstDocument() instanceof Node.Mapping root) {
            entries(root, null);
        }
    }

    public Set<RepeatedKey> repeatedKeys() {
        return repeatedKeys;
    }

    public List<Respelt> respelt() {
        return respelt;
    }

    public List<RenamedKey> renamedKeys() {
        return renamedKeys;
    }

    /** Whether an alias refers to something under the key at this place. */
    public boolean holdsAnchor(Position key) {
        return anchorHolders.contains(key);
    }

    private void entries(Node.Mapping mapping, @Nullable Trail outer) {
        Map<String, Position> seen = new HashMap<>();
        for (int i = 0; i < mapping.keysAndValues().size(); i += 2) {
            Node value = mapping.keysAndValues().get(i + 1);
            if (!(followed(mapping.keysAndValues().get(i)) instanceof Node.Scalar key)) {
                continue;
            } else if (key.plain() && key.text().equals("<<")) {
                merged(value, outer);
                continue;
            }
            String name = Fmt.value(typed(key));
            Trail trail =
                    new Trail(outer, name, position(mapping.keysAndValues().get(i)));
            Position earlier = seen.put(name, trail.key());
            if (trail.isShallow() && earlier != null) {
                repeatedKeys.add(new RepeatedKey(trail.path(), earlier, trail.key()));
            } else if (trail.isShallow() && !name.equalsIgnoreCase(key.text())) {
                renamedKeys.add(new RenamedKey(trail.path(), trail.key(), key.text()));
            }
            visit(value, trail);
        }
    }

    private void merged(Node source, @Nullable Trail outer) {
        for (Node map : source instanceof Node.Sequence maps ? maps.items() : List.of(source)) {
            if (followed(map) instanceof Node.Mapping mapping) {
                if (outer != null) {
                    firstSeen.putIfAbsent(mapping, outer);
                }
                entries(mapping, outer);
            }
        }
    }

    private void visit(Node written, Trail trail) {
        Node node = followed(written);
        firstSeen.putIfAbsent(node, trail);
        if (node instanceof Node.Mapping mapping) {
            entries(mapping, trail);
        } else if (node instanceof Node.Sequence sequence) {
            for (int i = 0; i < sequence.items().size(); i++) {
                visit(sequence.items().get(i), new Trail(trail, i, trail.key()));
            }
        } else if (trail.isShallow() && node instanceof Node.Scalar scalar) {
            Object typed = typed(scalar);
            Object value = typed instanceof Int integer ? (Object) integer.toDouble() : typed;
            if (value != null && !Fmt.value(value).equalsIgnoreCase(scalar.text())) {
                respelt.add(new Respelt(trail.path(), trail.key(), position(scalar), scalar.text(), value));
            }
        }
    }

    private Node followed(Node node) {
        if (!(node instanceof Node.Alias alias)) {
            return node;
        }
        for (Trail holder = firstSeen.get(alias.target()); holder != null; holder = holder.outer()) {
            anchorHolders.add(holder.key());
        }
        return alias.target();
    }

    /** The value of a scalar. One with a tag counts as its text, since its author has chosen the type. */
    private static @Nullable Object typed(Node.Scalar scalar) {
        return scalar.plain() && scalar.tag().isEmpty() ? ScalarTypes.resolve(scalar.text()) : scalar.text();
    }

    private Position position(Node node) {
        return new Position(
                file, linesBefore + node.start().line() + 1, node.start().column() + 1);
    }
}
