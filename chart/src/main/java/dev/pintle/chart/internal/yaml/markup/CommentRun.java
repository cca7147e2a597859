package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.CommentedTokens.Lines;
import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.read.Cursor.Comment;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The lines of comment between two tokens, cut into paragraphs. For Helm, a paragraph stands below what precedes it if
 * it touches that and an empty line follows, or if the text after it moves left. Otherwise it stands above what follows.
 */
final class CommentRun {
    /** @param due the place from which on a token can take it */
    record Paragraph(Comment first, long due, Comments comments) {}

    private final Lines lines;
    private final int indent;
    private final List<Paragraph> paragraphs = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private Comment first;
    private long due;
    private boolean touches;

    /**
     * @param indent that of the innermost open block
     * @param owner the place of the token that the run may stand below
     */
    CommentRun(Lines lines, int indent, long owner, Comment first) {
        this.lines = lines;
        this.indent = indent;
        this.due = owner;
        this.first = first;
        this.touches = !lines.isEmpty(first.line() - 1) || lines.hasTextBefore(first);
    }

    /** @param followsValue whether the token before the run completes something, unlike a colon or a dash */
    List<Paragraph> cut(List<Comment> comments, boolean followsValue, YamlToken next) {
        boolean isLast = next.type() == TokenType.END_OF_STREAM;
        for (int i = 0; i < comments.size(); i++) {
            Comment comment = comments.get(i);
            endIfOutdented(comment.line(), comment.column());
            first = text.isEmpty() ? comment : first;
            text.append(text.isEmpty() ? "" : "\n").append(comment.text());
            boolean beforeGap = lines.isEmpty(comment.line() + 1);
            if (beforeGap || (isLast && i == comments.size() - 1)) {
                if (touches && ((followsValue && paragraphs.isEmpty()) || first.column() < indent)) {
                    endApart(comment.line() + 1);
                } else if (beforeGap) {
                    text.append('\n');
                }
                touches = false;
            }
        }
        if (next.type() == TokenType.FLOW_MAPPING_END || next.type() == TokenType.FLOW_SEQUENCE_END) {
            endApart(next.line());
        } else if (!isLast) {
            endIfOutdented(next.line(), next.column());
        }
        end(first.place(), Comments.NONE::withAbove);
        return paragraphs;
    }

    private void endIfOutdented(int line, int column) {
        if (!text.isEmpty() && column < indent && column != first.column()) {
            end(due, Comments.NONE::withBelow);
            due = Comment.place(line, column);
        }
    }

    private void endApart(int nextLine) {
        end(first.column() < indent ? first.place() : due, Comments.NONE::withBelow);
        due = Comment.place(nextLine, 0);
    }

    private void end(long place, Function<String, Comments> role) {
        if (!text.isEmpty()) {
            paragraphs.add(new Paragraph(first, place, role.apply(text.toString())));
            text.setLength(0);
        }
    }
}
