package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.markup.Markup.Form;
import dev.pintle.chart.internal.yaml.read.NodeParser;
import dev.pintle.chart.internal.yaml.read.YamlTags;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;

/** Builds the {@link Markup} of a text's first document, and hands each comment to the node that Helm gives it to. */
final class MarkupReader {
    private final CommentedTokens tokens;
    private final YamlTags tags = new YamlTags();

    MarkupReader(String text) {
        // The ordinary reader finds and words every fault, so that the grammar can be taken for granted here.
        new NodeParser(text).firstDocument();
        tokens = new CommentedTokens(text);
    }

    Markup document() {
        while (tokens.at(TokenType.DIRECTIVE)) {
            tags.declare(tokens.take());
        }
        Markup document = new Markup(Form.DOCUMENT, "");
        String preamble = tokens.accept(TokenType.DOCUMENT_START) ? "" : preamble();
        document.children.add(node(false));
        tokens.peek();
        Comments rest = tokens.claim();
        document.comments = new Comments(preamble, "", rest.below().isEmpty() ? rest.above() : rest.below());
        return document;
    }

    /** The comments at the top, as far as an empty line sets them off from the content. */
    private String preamble() {
        Comments top = tokens.claim();
        String lines = top.above() + "\n";
        int gap = lines.lastIndexOf("\n\n");
        tokens.giveBack(gap < 0 ? top : top.withAbove(lines.substring(gap + 2, Math.max(gap + 2, lines.length() - 1))));
        return lines.substring(0, Math.max(gap, 0));
    }

    /** @param inMapping whether a sequence may sit at the indentation of its key */
    private Markup node(boolean inMapping) {
        String anchor = "";
        String tag = "";
        while (tokens.at(TokenType.ANCHOR, TokenType.TAG)) {
            YamlToken property = tokens.take();
            anchor = property.type() == TokenType.ANCHOR ? property.text() : anchor;
            tag = property.type() == TokenType.TAG ? tags.expand(property) : tag;
        }
        Markup node = content(inMapping);
        node.anchor = anchor;
        node.tag = tag.isEmpty() || tag.equals("!") ? impliedTag(node) : tag;
        return node;
    }

    /** The tag of a merge key, which is the only one that Helm writes where the text had none. */
    private static String impliedTag(Markup node) {
        return node.form == Form.PLAIN && node.text.equals("<<") ? YamlTags.STANDARD + "merge" : "";
    }

    private Markup content(boolean inMapping) {
        return switch (tokens.peek().type()) {
            case ALIAS -> leaf(Form.ALIAS);
            case PLAIN_SCALAR -> leaf(Form.PLAIN);
            case QUOTED_SCALAR -> leaf(quotedForm());
            case BLOCK_MAPPING -> blockMapping();
            case BLOCK_SEQUENCE -> blockSequence();
            case BLOCK_ENTRY -> inMapping ? blockSequence() : empty();
            case FLOW_MAPPING -> flow(Form.FLOW_MAPPING, TokenType.FLOW_MAPPING_END);
            case FLOW_SEQUENCE -> flow(Form.FLOW_SEQUENCE, TokenType.FLOW_SEQUENCE_END);
            default -> empty();
        };
    }

    private Form quotedForm() {
        return switch (tokens.firstChar()) {
            case '\'' -> Form.SINGLE_QUOTED;
            case '"' -> Form.DOUBLE_QUOTED;
            case '|' -> Form.LITERAL;
            default -> Form.FOLDED;
        };
    }

    private Markup leaf(Form form) {
        Markup leaf = new Markup(form, tokens.take().text());
        leaf.comments = tokens.claim();
        return leaf;
    }

    private static Markup empty() {
        return new Markup(Form.PLAIN, "");
    }

    private Markup blockSequence() {
        Markup sequence = new Markup(Form.SEQUENCE, "");
        boolean indented = tokens.accept(TokenType.BLOCK_SEQUENCE);
        while (tokens.accept(TokenType.BLOCK_ENTRY)) {
            sequence.children.add(item());
        }
        if (indented) {
            tokens.take();
        }
        return sequence;
    }

    /** Reads a list item. A comment above its dash belongs to a whole block, not to the block's first key. */
    private Markup item() {
        Comments beforeDash = tokens.claim();
        boolean isBlock = tokens.at(TokenType.BLOCK_MAPPING, TokenType.BLOCK_SEQUENCE);
        tokens.giveBack(isBlock ? beforeDash.withAbove("") : beforeDash);
        Markup item = node(false);
        item.comments = isBlock ? item.comments.withAbove(beforeDash.above()) : item.comments;
        return item;
    }

    private Markup blockMapping() {
        Markup mapping = new Markup(Form.MAPPING, "");
        tokens.take();
        Markup lastKey = null;
        while (tokens.accept(TokenType.KEY)) {
            Markup key = node(true);
            if (lastKey != null) {
                moveBelow(key, lastKey);
            }
            addEntry(mapping, key, tokens.accept(TokenType.VALUE) ? node(true) : empty());
            lastKey = key;
        }
        tokens.take();
        mapping.comments = tokens.claim().withAbove("");
        if (lastKey != null) {
            moveBelow(mapping, lastKey);
        }
        return mapping;
    }

    private Markup flow(Form form, TokenType closer) {
        Markup collection = new Markup(form, "");
        tokens.take();
        String above = tokens.claim().above();
        while (!tokens.accept(closer)) {
            if (tokens.accept(TokenType.KEY) || form == Form.FLOW_MAPPING) {
                Markup pair = form == Form.FLOW_MAPPING ? collection : addPair(collection);
                addEntry(pair, node(false), tokens.accept(TokenType.VALUE) ? node(false) : empty());
            } else {
                collection.children.add(node(false));
            }
            if (!tokens.at(closer)) {
                tokens.take();
            }
        }
        collection.comments = tokens.claim().withAbove(above);
        return collection;
    }

    private static Markup addPair(Markup sequence) {
        Markup pair = new Markup(Form.FLOW_MAPPING, "");
        sequence.children.add(pair);
        return pair;
    }

    private static void addEntry(Markup mapping, Markup key, Markup value) {
        if (key.comments.below().isEmpty()) {
            moveBelow(value, key);
        }
        mapping.children.add(key);
        mapping.children.add(value);
    }

    private static void moveBelow(Markup from, Markup to) {
        if (!from.comments.below().isEmpty()) {
            to.comments = to.comments.withBelow(from.comments.below());
            from.comments = from.comments.withBelow("");
        }
    }
}
