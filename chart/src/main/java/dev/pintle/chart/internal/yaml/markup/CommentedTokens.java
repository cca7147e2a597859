package dev.pintle.chart.internal.yaml.markup;

import dev.pintle.chart.internal.yaml.read.Comment;
import dev.pintle.chart.internal.yaml.read.Cursor;
import dev.pintle.chart.internal.yaml.read.TokenType;
import dev.pintle.chart.internal.yaml.read.Tokenizer;
import dev.pintle.chart.internal.yaml.read.YamlToken;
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
    private final List<Remarks> unclaimed = new ArrayList<>();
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
            unclaimed.add(coming.remove().remarks());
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

    /** Does not look at the next token, whose comments are not the last one's. */
    Remarks claim() {
        if (unclaimed.isEmpty()) {
            return Remarks.NONE;
        }
        Remarks all = new Remarks(joined(Remarks::above), joined(Remarks::beside), joined(Remarks::below));
        unclaimed.clear();
        return all;
    }

    /** Returns claimed comments, to come before any others. */
    void giveBack(Remarks remarks) {
        if (!remarks.equals(Remarks.NONE)) {
            unclaimed.add(0, remarks);
        }
    }

    private String joined(Function<Remarks, String> role) {
        return unclaimed.stream().map(role).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n"));
    }
}
