package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.CommentedTokens.Lines;
import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.read.Cursor.Comment;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides at which token each comment of a document becomes available to the nodes. */
final class CommentPlacement {
    record Placed(int token, Comments comments) {}

    private final Lines lines;
    private final List<YamlToken> tokens;
    private final Deque<Comment> comments;
    private final Deque<Integer> indents = new ArrayDeque<>();
    private final Deque<CommentRun.Paragraph> waiting = new ArrayDeque<>();
    private final Deque<Placed> placed = new ArrayDeque<>();

    CommentPlacement(Lines lines, List<YamlToken> tokens, List<Comment> comments) {
        this.lines = lines;
        this.tokens = tokens;
        this.comments = new ArrayDeque<>(comments);
    }

    /** Each comment with the token at which it becomes available, in the order of the tokens. */
    Deque<Placed> all() {
        int previous = -1;
        for (int next = 0; next < tokens.size(); next++) {
            YamlToken token = tokens.get(next);
            if (token.type() != TokenType.BLOCK_END) {
                gap(previous, next);
                release(next, placeOf(next));
                if (token.type() == TokenType.BLOCK_MAPPING || token.type() == TokenType.BLOCK_SEQUENCE) {
                    indents.push(token.column());
                }
                previous = next;
            }
        }
        return placed;
    }

    /** Places the comments between two tokens, which have nothing else between them but the ends of blocks. */
    private void gap(int previous, int next) {
        if (hasCommentBefore(next) && takesCommentBeside(previous) && lines.hasTextBefore(comments.element())) {
            boolean isSeparator = is(previous, TokenType.VALUE) || is(previous, TokenType.FLOW_ENTRY);
            place(
                    isSeparator ? previous - 1 : previous,
                    Comments.NONE.withBeside(comments.remove().text()));
        }
        List<Comment> run = new ArrayList<>();
        while (hasCommentBefore(next)) {
            run.add(comments.remove());
        }
        int owner = is(previous, TokenType.FLOW_ENTRY) ? previous - 1 : previous;
        List<CommentRun.Paragraph> paragraphs = run.isEmpty()
                ? List.of()
                : new CommentRun(lines, indents.isEmpty() ? 0 : indents.element(), placeOf(owner), run.get(0))
                        .cut(run, completesValue(previous, run.get(0)), tokens.get(next));
        waiting.addAll(paragraphs);
        release(owner, placeOf(owner));
        closeBlocks(previous + 1, next, paragraphs);
    }

    /** Gives each block that ends the paragraphs up to the first at its indentation. The end of the text takes all. */
    private void closeBlocks(int from, int next, List<CommentRun.Paragraph> paragraphs) {
        Map<Integer, Long> firstAtColumn = new HashMap<>(0);
        paragraphs.forEach(paragraph -> firstAtColumn.putIfAbsent(
                paragraph.first().column(), paragraph.first().place()));
        long reach = placeOf(from - 1);
        boolean atEnd = false;
        for (int end = from; end < next; end++) {
            int indent = indents.pop();
            if (!atEnd && is(next, TokenType.END_OF_STREAM) && indent <= lines.lastLineLength()) {
                atEnd = true;
                reach = Long.MAX_VALUE;
            }
            reach = firstAtColumn.getOrDefault(indent, reach);
            release(end, reach);
        }
    }

    private void release(int token, long reach) {
        while (!waiting.isEmpty()
                && waiting.element().due() <= reach
                && (!is(token, TokenType.BLOCK_END)
                        || waiting.element().comments().above().isEmpty())) {
            place(token, waiting.remove().comments());
        }
    }

    private void place(int token, Comments comments) {
        placed.add(new Placed(token, comments));
    }

    private boolean hasCommentBefore(int token) {
        return !comments.isEmpty() && comments.element().place() < placeOf(token);
    }

    private boolean takesCommentBeside(int token) {
        return token >= 0 && !is(token, TokenType.BLOCK_ENTRY) && !is(token, TokenType.DOCUMENT_START);
    }

    /** Whether the token before a comment completes a value. On a document's first line, only a plain scalar does. */
    private boolean completesValue(int token, Comment after) {
        return token >= 0
                && !is(token, TokenType.VALUE)
                && !lines.hasTextBefore(after)
                && (after.line() > 1 || (is(token, TokenType.PLAIN_SCALAR) && !hasCommentBeside(token)));
    }

    private boolean hasCommentBeside(int token) {
        return !placed.isEmpty() && placed.getLast().token() == token;
    }

    private boolean is(int token, TokenType type) {
        return token >= 0 && tokens.get(token).type() == type;
    }

    private long placeOf(int token) {
        return token < 0
                ? -1
                : Comment.place(tokens.get(token).line(), tokens.get(token).column());
    }
}
