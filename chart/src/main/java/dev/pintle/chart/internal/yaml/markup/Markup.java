package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.read.ScalarTypes;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.chart.internal.yaml.read.YamlTags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A YAML node with all that Helm keeps of how it was written: style, anchor, tag and comments. It can be edited. */
public final class Markup {
    enum Form {
        /** Holds one node, and the comments that stand apart from it. */
        DOCUMENT,
        MAPPING,
        FLOW_MAPPING,
        SEQUENCE,
        FLOW_SEQUENCE,
        ALIAS,
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        LITERAL,
        FOLDED
    }

    final Form form;
    final String text;

    /** In a mapping, keys and values take turns. */
    final List<Markup> children = new ArrayList<>(0);

    String anchor = "";
    String tag = "";
    Comments comments = Comments.NONE;

    Markup(Form form, String text) {
        this.form = form;
        this.text = text;
    }

    /** The first document of the text, unless that is empty or null. Throws {@link YamlError}. */
    public static Optional<Markup> read(String text) {
        return Optional.of(new MarkupReader(text).document())
                .filter(document -> !document.content().isNull());
    }

    /** The documents as one stream. */
    public static String write(List<Markup> documents) {
        return documents.stream()
                .map(document -> new MarkupWriter().document(document))
                .collect(Collectors.joining("---\n"));
    }

    public static Markup mapping() {
        return new Markup(Form.MAPPING, "");
    }

    public static Markup quoted(String text) {
        return new Markup(Form.SINGLE_QUOTED, text);
    }

    /** What a document holds. Any other node is its own content. */
    public Markup content() {
        return form == Form.DOCUMENT ? children.get(0) : this;
    }

    /** The text of a scalar or the name of an alias. Empty for a collection. */
    public String text() {
        return text;
    }

    public List<Markup> children() {
        return Collections.unmodifiableList(children);
    }

    public boolean isMapping() {
        return form == Form.MAPPING || form == Form.FLOW_MAPPING;
    }

    public boolean isSequence() {
        return form == Form.SEQUENCE || form == Form.FLOW_SEQUENCE;
    }

    boolean isScalar() {
        return form.compareTo(Form.PLAIN) >= 0;
    }

    boolean isBlock() {
        return (form == Form.MAPPING || form == Form.SEQUENCE) && !children.isEmpty();
    }

    private boolean isNull() {
        return tag.isEmpty()
                ? form == Form.PLAIN && ScalarTypes.resolve(text) == null
                : tag.equals(YamlTags.STANDARD + "null");
    }

    /** The value of the first entry with this key. */
    public Optional<Markup> get(String key) {
        int index = indexOf(key);
        return index < 0 ? Optional.empty() : Optional.of(children.get(index + 1));
    }

    /** Sets the value of a key, and returns that value. A new key goes last. */
    public Markup put(String key, Markup value) {
        int index = indexOf(key);
        if (index < 0) {
            children.addAll(List.of(new Markup(Form.PLAIN, key), value));
        } else {
            children.set(index + 1, value);
        }
        return value;
    }

    /** Removes the first entry with this key whose value passes the test, and its comments. */
    public void removeIf(String key, Predicate<Markup> test) {
        for (int i = 0; isMapping() && i < children.size(); i += 2) {
            if (children.get(i).text.equals(key) && test.test(children.get(i + 1))) {
                children.subList(i, i + 2).clear();
                return;
            }
        }
    }

    private int indexOf(String key) {
        for (int i = 0; isMapping() && i < children.size(); i += 2) {
            if (children.get(i).text.equals(key)) {
                return i;
            }
        }
        return -1;
    }

    /** The comments of a node: over it, at the end of its line, and under it. Each may have several lines, or be empty. */
    record Comments(String above, String beside, String below) {
        static final Comments NONE = new Comments("", "", "");

        Comments withAbove(String text) {
            return new Comments(text, beside, below);
        }

        Comments withBeside(String text) {
            return new Comments(above, text, below);
        }

        Comments withBelow(String text) {
            return new Comments(above, beside, text);
        }

        /** The newer comments, and these where the newer ones are empty. */
        Comments replacedBy(Comments newer) {
            return new Comments(
                    newer.above.isEmpty() ? above : newer.above,
                    newer.beside.isEmpty() ? beside : newer.beside,
                    newer.below.isEmpty() ? below : newer.below);
        }
    }
}
