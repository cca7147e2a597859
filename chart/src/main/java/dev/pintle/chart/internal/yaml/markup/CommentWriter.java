package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.write.YamlOutput;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;

/** Holds comments until the layout has a place for them. As in Helm, one that is still held gives way to a newer one. */
final class CommentWriter {
    private final YamlOutput output;
    private Comments held = Comments.NONE;

    CommentWriter(YamlOutput output) {
        this.output = output;
    }

    void hold(Comments comments) {
        held = held.replacedBy(comments);
    }

    Comments held() {
        return held;
    }

    boolean holdsTrailing() {
        return !held.beside().isEmpty() || !held.below().isEmpty();
    }

    String takeBeside() {
        String beside = held.beside();
        held = held.withBeside("");
        return beside;
    }

    void writeAbove(int indent) {
        if (!held.above().isEmpty()) {
            output.startLine(indent);
            write(held.above(), indent);
            held = held.withAbove("");
        }
    }

    void writeTrailing(int indent) {
        write(takeBeside(), indent);
        writeBelow(held.below(), indent);
        held = held.withBelow("");
    }

    /** Writes a comment under a node. An empty line after it keeps it from being read as above the next entry. */
    void writeBelow(String comment, int indent) {
        if (!comment.isEmpty()) {
            output.startLine(indent);
            write(comment, indent);
            output.leaveGapAt(indent);
        }
    }

    /** Writes the lines of a comment, starting on the current line, and ends the last of them. */
    void write(String comment, int indent) {
        List<String> lines = GoString.split(comment, "\n");
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isEmpty()) {
                if (i > 0) {
                    output.startLine(indent);
                }
                output.word(lines.get(i));
            } else if (i == lines.size() - 1) {
                return;
            }
            output.lineBreak('\n');
        }
    }
}
