package dev.pintle.chart.internal.sourcemap;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a field is written in a YAML document.
 *
 * @param path the keys and indexes that lead there
 * @param start the key or, for an item of a list, the item
 */
public record FieldPlace(List<Object> path, YamlToken start, Node value) {
    /**
     * Finds the deepest part of the path that the document has, and the last of a key that is repeated. A map with no
     * key above it is known by its {@code kind}, or else by its first key.
     */
    public static FieldPlace of(Node document, List<Object> path) {
        FieldPlace place = new FieldPlace(List.of(), document.start(), document);
        for (Object step : path) {
            FieldPlace next = place.child(step);
            if (next == null) {
                break;
            }
            place = next;
        }
        if (!place.isKey()
                && place.value instanceof Node.Mapping map
                && !map.keysAndValues().isEmpty()
                && map.keysAndValues().get(0) instanceof Node.Scalar first) {
            return requireNonNullElse(place.child("kind"), requireNonNull(place.child(first.text())));
        }
        return place;
    }

    /** The value of a key, or an item. */
    public static Optional<Node> childOf(Node parent, Object step) {
        return Optional.ofNullable(new FieldPlace(List.of(), parent.start(), parent).child(step))
                .map(FieldPlace::value);
    }

    private boolean isKey() {
        return !path.isEmpty() && path.get(path.size() - 1) instanceof String;
    }

    private @Nullable FieldPlace child(Object step) {
        List<Object> longer = Stream.concat(path.stream(), Stream.of(step)).toList();
        if (value instanceof Node.Sequence list
                && step instanceof Integer index
                && index < list.items().size()) {
            return new FieldPlace(
                    longer, list.items().get(index).start(), list.items().get(index));
        } else if (value instanceof Node.Mapping map) {
            List<Node> nodes = map.keysAndValues();
            for (int i = nodes.size() - 2; i >= 0; i -= 2) {
                if (nodes.get(i) instanceof Node.Scalar key && key.text().equals(step)) {
                    return new FieldPlace(longer, key.start(), nodes.get(i + 1));
                }
            }
        }
        return null;
    }
}
