package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.markup.Markup.Form;
import dev.pintle.chart.internal.yaml.read.YamlTags;
import dev.pintle.chart.internal.yaml.write.ScalarWriter;
import dev.pintle.chart.internal.yaml.write.YamlOutput;

/** Lays out one document of {@link Markup}: two spaces for each level, a list level with its key, and no folding. */
final class MarkupWriter {
    private static final int MAX_SIMPLE_KEY = 128;

    private final YamlOutput output = new YamlOutput();
    private final CommentWriter comments = new CommentWriter(output);
    private final StyledScalarWriter scalars = new StyledScalarWriter(output, comments);

    /** A comment after a key waits for a value that has room for it, which may be a later key's. */
    private String afterKey = "";

    private int openBrackets;

    String document(Markup document) {
        Markup content = document.content();
        Comments own = content == document ? Comments.NONE : document.comments;
        if (!own.above().isEmpty()) {
            comments.write(own.above(), 0);
            output.lineBreak('\n');
        }
        holdOpening(content);
        comments.writeAbove(0);
        value(content, content.isBlock() ? 0 : YamlOutput.STEP, 0);
        comments.hold(Comments.NONE.withBelow(own.below()));
        output.leaveGapAt(0);
        comments.writeBelow(comments.held().below(), 0);
        output.leaveGapAt(-1);
        output.startLine(0);
        return output.toString();
    }

    /** Queues the comments of a node that starts. Those that trail a collection are queued only once it ends. */
    private void holdOpening(Markup node) {
        boolean isCollection = node.isMapping() || node.isSequence();
        comments.hold(isCollection ? Comments.NONE.withAbove(node.comments.above()) : node.comments);
    }

    private void holdClosing(Markup collection) {
        comments.hold(collection.comments.withAbove(""));
    }

    /** Writes a node, and the comments that trail it, inside a block that is indented by {@code outer}. */
    private void value(Markup node, int indent, int outer) {
        if (node.isMapping() || node.isSequence()) {
            properties(node);
            comments.writeTrailing(node.isBlock() ? outer : indent);
            collection(node, indent, outer);
        } else {
            node(node, indent, false);
            comments.writeTrailing(outer);
        }
    }

    private void node(Markup node, int indent, boolean isSimpleKey) {
        properties(node);
        if (node.form == Form.ALIAS) {
            output.word("*" + node.text);
        } else if (node.isScalar()) {
            scalars.write(node, indent, openBrackets > 0, isSimpleKey);
        } else {
            collection(node, indent, indent - YamlOutput.STEP);
        }
    }

    private void properties(Markup node) {
        if (!node.anchor.isEmpty()) {
            output.word("&" + node.anchor);
        }
        if (node.tag.startsWith(YamlTags.STANDARD)) {
            output.word("!!" + node.tag.substring(YamlTags.STANDARD.length()));
        } else if (!node.tag.isEmpty()) {
            output.word(node.tag.startsWith("!") ? node.tag : "!<" + node.tag + ">");
        }
    }

    private void collection(Markup node, int indent, int outer) {
        if (openBrackets > 0 || !node.isBlock()) {
            flow(node, indent, outer);
        } else if (node.isMapping()) {
            blockMapping(node, indent);
        } else {
            for (Markup item : node.children) {
                holdOpening(item);
                comments.writeAbove(indent);
                output.startLine(indent);
                output.marker('-');
                value(item, indent + YamlOutput.STEP, indent);
            }
            holdClosing(node);
        }
    }

    private void blockMapping(Markup mapping, int indent) {
        for (int i = 0; i < mapping.children.size(); i += 2) {
            Markup key = mapping.children.get(i);
            holdKey(key);
            comments.writeAbove(indent);
            output.startLine(indent);
            String beside = comments.takeBeside();
            afterKey = beside.isEmpty() ? afterKey : beside;
            boolean isSimple = key(key, indent);
            blockValue(mapping.children.get(i + 1), indent, isSimple);
            comments.writeBelow(key.comments.below(), indent);
        }
        holdClosing(mapping);
        comments.writeAbove(indent);
    }

    private void holdKey(Markup key) {
        comments.hold(key.comments.withBelow(""));
    }

    /** Writes a key with its colon, and tells whether it could do without a question mark. */
    private boolean key(Markup key, int indent) {
        boolean isSimple = key.children.isEmpty()
                && key.anchor.length() + key.text.length() <= MAX_SIMPLE_KEY
                && !ScalarWriter.hasBreak(key.text);
        if (!isSimple) {
            output.marker('?');
        }
        node(key, indent + YamlOutput.STEP, isSimple);
        if (isSimple) {
            output.put(':');
        } else {
            if (openBrackets == 0) {
                output.startLine(indent);
            }
            output.marker(':');
        }
        return isSimple;
    }

    private void blockValue(Markup value, int indent, boolean followsSimpleKey) {
        holdOpening(value);
        if (value.isScalar() && comments.held().beside().isEmpty()) {
            comments.hold(Comments.NONE.withBeside(afterKey));
            afterKey = "";
        } else if (value.form == Form.MAPPING || value.form == Form.SEQUENCE) {
            comments.write(afterKey, indent);
            afterKey = "";
        }
        boolean isLevel = value.form == Form.SEQUENCE && followsSimpleKey;
        value(value, isLevel ? indent : indent + YamlOutput.STEP, indent);
    }

    private void flow(Markup collection, int indent, int outer) {
        boolean isMapping = collection.isMapping();
        output.openBracket(isMapping ? '{' : '[');
        openBrackets++;
        boolean needsComma = false;
        String belowKey = "";
        for (int i = 0; i < collection.children.size(); i++) {
            Markup first = collection.children.get(i);
            comma(needsComma);
            comments.writeBelow(belowKey, indent);
            if (isMapping) {
                holdKey(first);
            } else {
                holdOpening(first);
            }
            comments.writeAbove(indent);
            indentIfNewLine(indent);
            if (isMapping) {
                key(first, indent);
                belowKey = first.comments.below();
                holdOpening(collection.children.get(++i));
            }
            needsComma = flowValue(collection.children.get(i), indent);
        }
        holdClosing(collection);
        if (isMapping) {
            comma(needsComma
                    && !(belowKey + comments.held().above() + comments.held().below()).isEmpty());
            comments.writeBelow(belowKey, indent);
            comments.writeAbove(indent);
        } else {
            indentIfNewLine(outer);
        }
        openBrackets--;
        output.put(isMapping ? '}' : ']');
        comments.writeTrailing(outer);
    }

    /** Writes a value in brackets, with a comma before any comment. Tells whether the comma is still to be written. */
    private boolean flowValue(Markup value, int indent) {
        boolean endsLine = comments.holdsTrailing();
        node(value, indent + YamlOutput.STEP, false);
        comma(endsLine);
        comments.writeTrailing(indent);
        return !endsLine;
    }

    private void comma(boolean wanted) {
        if (wanted) {
            output.put(',');
        }
    }

    private void indentIfNewLine(int indent) {
        if (output.column() == 0) {
            output.startLine(indent);
        }
    }
}
