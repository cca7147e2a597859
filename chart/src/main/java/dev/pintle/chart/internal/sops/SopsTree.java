package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.read.Node;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.ValueDecoder;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a file as SOPS sees them: scalars in file order, without the metadata and the encrypted comments. A
 * decrypted value takes the place of its scalar, so it keeps its line and never passes through a parser.
 */
final class SopsTree {
    /** The keys above a scalar. It is marked if the file's rule matches one of them. */
    record KeyPath(@Nullable KeyPath parent, String key, boolean isMarked) {
        /** What ties an encrypted value to its place. */
        String additionalData() {
            Deque<String> keys = new ArrayDeque<>();
            for (KeyPath path = this; path != null; path = path.parent) {
                keys.addFirst(path.key + ":");
            }
            return String.join("", keys);
        }
    }

    /** A scalar, and its place in a map or a list. */
    record Leaf(Node.Scalar scalar, KeyPath path, Position position, List<Node> siblings, int index) {
        void replaceWith(Object value) {
            siblings.set(index, new Node.Decoded(scalar.start(), value));
        }

        /** The value as SOPS reads it: integers stay so, and {@code yes} or {@code off} is text. */
        @Nullable
        Object value() {
            Object value = new ValueDecoder(true, null, 0).document(scalar);
            return value instanceof Boolean && !scalar.text().equalsIgnoreCase(value.toString())
                    ? scalar.text()
                    : value;
        }
    }

    private record Document(Node root, int linesBefore) {}

    private final String file;
    private final Predicate<String> marks;
    private final List<Document> documents = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private int linesBefore;

    /** The content must have parsed as a values file, which shows that its aliases and depth are within the limits. */
    SopsTree(String file, String content, Predicate<String> marks) {
        this.file = file;
        this.marks = marks;
        ValuesFile.split(file, content, (text, lines) -> {
            linesBefore = lines;
            if (new NodeParser(text).firstDocument() instanceof Node.Mapping root) {
                documents.add(new Document(copyOf(root, null), lines));
            }
        });
    }

    int documents() {
        return documents.size();
    }

    List<Leaf> leaves() {
        return leaves;
    }

    Dict toValues() {
        Dict values = new Dict();
        for (Document document : documents) {
            if (new ValueDecoder(false, file, document.linesBefore()).document(document.root()) instanceof Dict map) {
                NestedMaps.overwrite(values, map);
            }
        }
        return values;
    }

    private Node copyOf(Node.Mapping mapping, @Nullable KeyPath parent) {
        List<Node> entries = new ArrayList<>();
        for (int i = 0; i < mapping.keysAndValues().size(); i += 2) {
            Node key = mapping.keysAndValues().get(i);
            String name = followed(key) instanceof Node.Scalar scalar ? scalar.text() : "";
            if (parent != null || !name.equals(SopsMetadata.KEY)) {
                boolean isMarked = (parent != null && parent.isMarked()) || marks.test(name);
                entries.add(key);
                add(mapping.keysAndValues().get(i + 1), new KeyPath(parent, name, isMarked), entries);
            }
        }
        return new Node.Mapping(mapping.start(), entries);
    }

    private void add(Node written, KeyPath path, List<Node> siblings) {
        Node node = followed(written);
        if (node instanceof Node.Mapping mapping) {
            siblings.add(copyOf(mapping, path));
        } else if (node instanceof Node.Sequence sequence) {
            List<Node> items = new ArrayList<>();
            sequence.items().stream().filter(item -> !isComment(item)).forEach(item -> add(item, path, items));
            siblings.add(new Node.Sequence(node.start(), items));
        } else if (node instanceof Node.Scalar scalar) {
            Position position = new Position(
                    file, linesBefore + node.start().line() + 1, node.start().column() + 1);
            leaves.add(new Leaf(scalar, path, position, siblings, siblings.size()));
            siblings.add(scalar);
        }
    }

    /** SOPS writes a comment in a list as an item. */
    private static boolean isComment(Node item) {
        return item instanceof Node.Scalar scalar
                && Ciphertext.parse(scalar.text()).filter(Ciphertext::isComment).isPresent();
    }

    private static Node followed(Node node) {
        return node instanceof Node.Alias alias ? alias.target() : node;
    }
}
