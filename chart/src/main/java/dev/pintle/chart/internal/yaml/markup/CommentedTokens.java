package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.markup.Markup.Comments;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.Cursor.Comment;
import dev.pintle.chart.internal.yaml.read.Tokenizer;
import dev.pintle.chart.internal.yaml.read.YamlToken;
import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The tokens of one document, and the comments up to the current one that no node has claimed yet. */
final class CommentedTokens {
    private final List<YamlToken> tokens = new ArrayList<>();
    private final Lines lines;
    private final Deque<CommentPlacement.Placed> coming;
    private final List<Comments> unclaimed = new ArrayList<>();
    private int index;

    CommentedTokens(String text) {
        List<Comment> comments = new ArrayList<>();
        Cursor in = new Cursor(text);
        in.collectComments(comments);
        Tokenizer tokenizer = new Tokenizer(in);
        do {
            tokens.add(tokenizer.take());
        } while (tokens.get(tokens.size() - 1).type() != TokenType.END_OF_STREAM);
        lines = new Lines(text);
        coming = new CommentPlacement(lines, tokens, comments).all();
    }

    YamlToken peek() {
        while (!coming.isEmpty() && coming.element().token() <= index) {
            unclaimed.add(coming.remove().comments());
        }
        return tokens.get(index);
    }

    /** The quote or the indicator that the current token starts with. */
    char firstChar() {
        return lines.firstCharOf(peek());
    }

    YamlToken take() {
        YamlToken token = peek();
        index++;
        return token;
    }

    boolean at(TokenType... types) {
        return Arrays.asList(types).contains(peek().type());
    }

    boolean accept(TokenType type) {
        boolean found = at(type);
        index += found ? 1 : 0;
        return found;
    }

    /** Takes the unclaimed comments. It does not peek, since the next token's comments are not the last node's. */
    Comments claim() {
        if (unclaimed.isEmpty()) {
            return Comments.NONE;
        }
        Comments all = new Comments(joined(Comments::above), joined(Comments::beside), joined(Comments::below));
        unclaimed.clear();
        return all;
    }

    /** Returns claimed comments, to come before any others. */
    void giveBack(Comments comments) {
        if (!comments.equals(Comments.NONE)) {
            unclaimed.add(0, comments);
        }
    }

    private String joined(Function<Comments, String> role) {
        return unclaimed.stream().map(role).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** A text by line and column, as {@link Cursor} counts them. */
    static final class Lines {
        private final List<String> lines = new ArrayList<>();

        Lines(String text) {
            Cursor in = new Cursor(text);
            do {
                lines.add(in.takeLine());
            } while (!in.takeBreak().isEmpty());
        }

        char firstCharOf(YamlToken token) {
            return lines.get(token.line()).charAt(token.column());
        }

        /** Whether the line is empty and ends with a line break. */
        boolean isEmpty(int line) {
            return line >= 0 && line < lines.size() - 1 && isBlank(lines.get(line));
        }

        boolean hasTextBefore(Comment comment) {
            return !isBlank(lines.get(comment.line()).substring(0, comment.column()));
        }

        int lastLineLength() {
            return lines.get(lines.size() - 1).length();
        }

        private static boolean isBlank(String text) {
            return text.chars().allMatch(b -> b == ' ' || b == '\t');
        }
    }
}
