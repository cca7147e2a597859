package dev.pintle.chart.internal.yaml.read;

import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;
import dev.pintle.gotemplate.internal.json.JsonReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the tree of a stream's first document. Like Helm, it does not look at what follows that document. */
public final class NodeParser {
    private enum Context {
        FLOW,
        BLOCK,
        /** Where a sequence may sit at the indentation of its key. */
        BLOCK_MAPPING
    }

    private final Tokenizer tokens;
    private final YamlTags tags = new YamlTags();
    private final Map<String, Node> anchors = new HashMap<>(0);

    private final @Nullable UnaryOperator<Node> onRow;
    private int openCollections;

    public NodeParser(String text) {
        this(new Cursor(text), null);
    }

    /** A parser that hands each item of a list in a map in a map to {@code onRow}, and keeps only the result. */
    public NodeParser(Cursor text, @Nullable UnaryOperator<Node> onRow) {
        this.tokens = new Tokenizer(text);
        this.onRow = onRow;
    }

    public Node firstDocument() {
        if (at(TokenType.END_OF_STREAM)) {
            return empty();
        }
        boolean hasDirectives = at(TokenType.DIRECTIVE);
        while (at(TokenType.DIRECTIVE)) {
            tags.declare(tokens.take());
        }
        boolean explicit = accept(TokenType.DOCUMENT_START);
        if (hasDirectives && !explicit) {
            throw expected("<document start>");
        }
        boolean isEmpty = explicit
                && (at(TokenType.DIRECTIVE)
                        || at(TokenType.DOCUMENT_START)
                        || at(TokenType.DOCUMENT_END)
                        || at(TokenType.END_OF_STREAM));
        Node root = isEmpty ? empty() : node(Context.BLOCK);
        // The token after the document must still be well formed.
        tokens.peek();
        return root;
    }

    private Node node(Context context) {
        YamlToken start = tokens.peek();
        if (start.type() == TokenType.PLAIN_SCALAR) {
            return new Node.Scalar(start, "", tokens.take().text(), true);
        } else if (accept(TokenType.ALIAS)) {
            Node target = anchors.get(start.text());
            if (target == null) {
                throw YamlError.converting(
                        "yaml: unknown anchor '" + start.text() + "' referenced", start.line(), start.column());
            }
            return new Node.Alias(start, target);
        }
        YamlToken tagToken = at(TokenType.TAG) ? tokens.take() : null;
        String anchor = at(TokenType.ANCHOR) ? tokens.take().text() : "";
        tagToken = tagToken == null && at(TokenType.TAG) ? tokens.take() : tagToken;
        TokenType type = tokens.peek().type();
        String tag = tagToken == null ? "" : tags.expand(tagToken);

        if (type == TokenType.PLAIN_SCALAR || type == TokenType.QUOTED_SCALAR) {
            return named(anchor, new Node.Scalar(start, tag, tokens.take().text(), type == TokenType.PLAIN_SCALAR));
        } else if (type == TokenType.BLOCK_SEQUENCE
                || type == TokenType.FLOW_SEQUENCE
                || (type == TokenType.BLOCK_ENTRY && context == Context.BLOCK_MAPPING)) {
            Node.Sequence sequence = named(anchor, new Node.Sequence(start, new ArrayList<>()));
            openCollections++;
            sequence(sequence.items());
            openCollections--;
            return sequence;
        } else if (type == TokenType.BLOCK_MAPPING || type == TokenType.FLOW_MAPPING) {
            Node.Mapping mapping = named(anchor, new Node.Mapping(start, new ArrayList<>()));
            openCollections++;
            mapping(mapping.keysAndValues());
            openCollections--;
            return mapping;
        } else if (anchor.isEmpty() && tagToken == null) {
            throw expected("node content");
        }
        return named(anchor, new Node.Scalar(start, tag, "", true));
    }

    private <N extends Node> N named(String anchor, N node) {
        if (!anchor.isEmpty()) {
            anchors.put(anchor, node);
        }
        return node;
    }

    private void sequence(List<Node> items) {
        if (accept(TokenType.FLOW_SEQUENCE)) {
            while (nextInFlow(items.isEmpty(), TokenType.FLOW_SEQUENCE_END, "',' or ']'")) {
                items.add(item(at(TokenType.KEY) ? singlePair(tokens.take()) : node(Context.FLOW)));
            }
            return;
        }
        boolean indented = accept(TokenType.BLOCK_SEQUENCE);
        while (accept(TokenType.BLOCK_ENTRY)) {
            boolean isEmpty = at(TokenType.BLOCK_ENTRY) || (indented ? at(TokenType.BLOCK_END) : endsBlockEntry());
            items.add(item(isEmpty ? empty() : node(Context.BLOCK)));
        }
        if (indented && !accept(TokenType.BLOCK_END)) {
            throw expected("'-' indicator");
        }
    }

    private Node item(Node node) {
        return onRow != null && openCollections == JsonReader.ROW_DEPTH ? onRow.apply(node) : node;
    }

    private void mapping(List<Node> keysAndValues) {
        if (accept(TokenType.FLOW_MAPPING)) {
            while (nextInFlow(keysAndValues.isEmpty(), TokenType.FLOW_MAPPING_END, "',' or '}'")) {
                boolean paired = accept(TokenType.KEY);
                keysAndValues.add(paired && endsFlowKey(TokenType.FLOW_MAPPING_END) ? empty() : node(Context.FLOW));
                keysAndValues.add(paired ? flowValue(TokenType.FLOW_MAPPING_END) : empty());
            }
            return;
        }
        tokens.take();
        while (accept(TokenType.KEY)) {
            keysAndValues.add(endsBlockEntry() ? empty() : node(Context.BLOCK_MAPPING));
            keysAndValues.add(!accept(TokenType.VALUE) || endsBlockEntry() ? empty() : node(Context.BLOCK_MAPPING));
        }
        if (!accept(TokenType.BLOCK_END)) {
            throw expected("key");
        }
    }

    private boolean endsBlockEntry() {
        TokenType next = tokens.peek().type();
        return next == TokenType.KEY || next == TokenType.VALUE || next == TokenType.BLOCK_END;
    }

    private boolean nextInFlow(boolean first, TokenType closer, String wanted) {
        if (!first && !at(closer) && !accept(TokenType.FLOW_ENTRY)) {
            throw expected(wanted);
        }
        return !accept(closer);
    }

    /** Reads the pair in {@code [a: b]}. Where the key is empty, Helm also swallows the token after it. */
    private Node singlePair(YamlToken start) {
        Node key = endsFlowKey(TokenType.FLOW_SEQUENCE_END)
                ? new Node.Scalar(tokens.take(), "", "", true)
                : node(Context.FLOW);
        return new Node.Mapping(start, List.of(key, flowValue(TokenType.FLOW_SEQUENCE_END)));
    }

    private boolean endsFlowKey(TokenType closer) {
        return at(TokenType.VALUE) || at(TokenType.FLOW_ENTRY) || at(closer);
    }

    private Node flowValue(TokenType closer) {
        return accept(TokenType.VALUE) && !at(TokenType.FLOW_ENTRY) && !at(closer) ? node(Context.FLOW) : empty();
    }

    private Node empty() {
        return new Node.Scalar(tokens.peek(), "", "", true);
    }

    private boolean at(TokenType type) {
        return tokens.peek().type() == type;
    }

    private boolean accept(TokenType type) {
        boolean found = at(type);
        if (found) {
            tokens.take();
        }
        return found;
    }

    private YamlError expected(String what) {
        YamlToken found = tokens.peek();
        return YamlError.parsing("did not find expected " + what, found.line(), found.column());
    }
}
