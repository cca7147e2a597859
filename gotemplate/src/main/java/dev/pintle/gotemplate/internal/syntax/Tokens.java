package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.syntax.Token.TokenType;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parsers' view of the lexer: look ahead, take, and complain at the current place. */
final class Tokens {
    private static final Set<String> KEYWORDS =
            Set.of("block", "break", "continue", "define", "else", "end", "if", "range", "template", "with");

    /** A token takes some 100 bytes in the tree, so a string for tpl fills the memory long before it is too long. */
    private static final int ITEMS_PER_TOKEN = 5;

    private final Source source;
    private final Lexer lexer;
    private @Nullable Token first;
    private @Nullable Token second;
    private Token last = new Token(TokenType.TEXT, 0, 0, false);
    private int nesting;
    private int taken;

    Tokens(Source source) {
        this.source = source;
        this.lexer = new Lexer(source);
    }

    Token peek() {
        if (first == null) {
            first = lexer.next();
        }
        return first;
    }

    Token peekSecond() {
        peek();
        if (second == null) {
            second = lexer.next();
        }
        return second;
    }

    Token take() {

        if (Limit.ITEMS.isPassedBy((double) ++taken * ITEMS_PER_TOKEN)) {
            throw Limit.ITEMS.exceeded(
                    source.name() + " has more tokens than the limit of " + Limit.ITEMS.current() / ITEMS_PER_TOKEN);
        }
        Memory.need((double) taken * Memory.PER_TOKEN);
        last = peek();
        first = second;
        second = null;
        return last;
    }

    int count() {
        return taken;
    }

    /** The offset after the last token taken. */
    int end() {
        return last.end();
    }

    boolean accept(TokenType type) {
        boolean found = peek().type() == type;
        if (found) {
            take();
        }
        return found;
    }

    boolean acceptWord(String word) {
        Token next = peek();
        return next.end() - next.start() == word.length()
                && source.text().startsWith(word, next.start())
                && accept(TokenType.WORD);
    }

    Token expect(TokenType type, String context) {
        Token token = take();
        if (token.type() != type) {
            throw unexpected(token, context);
        }
        return token;
    }

    String text(Token token) {
        return source.text().substring(token.start(), token.end());
    }

    /** Without its dot. */
    String fieldName(Token token) {
        return source.text().substring(token.start() + 1, token.end());
    }

    String unquote(Token token) {
        String value = Quoting.unquote(text(token));
        if (value == null) {
            throw error("invalid syntax in the escapes of " + text(token));
        }
        return value;
    }

    boolean isKeyword(Token token) {
        return token.type() == TokenType.WORD && KEYWORDS.contains(text(token));
    }

    void enter() {
        if (Limit.NESTING.isPassedBy(++nesting)) {
            throw error(
                    Limit.NESTING.explained("nested deeper than the limit of " + Limit.NESTING.current() + " levels"));
        }
    }

    void leave() {
        nesting--;
    }

    SyntaxError unexpected(Token token, String context) {
        String text = text(token);
        String shown;
        if (isKeyword(token) || token.type() == TokenType.DOT || text.equals("nil")) {
            shown = "<" + text + ">";
        } else {
            shown = text.length() > 10 ? Quoting.quote(text.substring(0, 10)) + "..." : Quoting.quote(text);
        }
        return new SyntaxError(source.position(token.start()), "unexpected " + shown + " in " + context);
    }

    SyntaxError error(String problem) {
        return new SyntaxError(source.position(last.start()), problem);
    }
}
