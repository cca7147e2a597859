package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.syntax.Token.TokenType;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a template into tokens, one at a time. Comments and trimmed white space end here. */
final class Lexer {
    /** All that may belong to a number, or to the two parts of a complex one. {@link NumberLiterals} judges its value. */
    private static final class NumberSyntax {
        private static final String PART = "(?>0[xX][\\p{XDigit}_]*\\.?[\\p{XDigit}_]*(?:[pP][-+]?[0-9_]*)?"
                + "|0[oO][0-7_]*\\.?[0-7_]*|0[bB][01_]*\\.?[01_]*|[0-9_]*\\.?[0-9_]*(?:[eE][-+]?[0-9_]*)?)i?";
        static final Pattern PATTERN = Pattern.compile("[-+]?" + PART + "(?<second>[-+]" + PART + ")?");
    }

    private final Source source;
    private final String text;
    private int position;
    private boolean inAction;
    private int actionStart;
    private int openParens;

    Lexer(Source source) {
        this.source = source;
        this.text = source.text();
    }

    Token next() {
        return inAction ? nextInAction() : nextOutside();
    }

    private Token nextOutside() {
        while (position < text.length()) {
            int start = position;
            int open = text.indexOf("{{", start);
            if (open != start) {
                position = open < 0 ? text.length() : open;
                int end = position;
                while (open >= 0 && trimsBefore(open) && end > start && isSpace(end - 1)) {
                    end--;
                }
                if (end > start) {
                    return new Token(TokenType.TEXT, start, end, false);
                }
                continue;
            }
            position += trimsBefore(open) ? 4 : 2;
            if (text.startsWith("/*", position)) {
                skipComment(open);
            } else {
                inAction = true;
                actionStart = open;
                return new Token(TokenType.OPEN, open, open + 2, false);
            }
        }
        return new Token(TokenType.END_OF_INPUT, position, position, false);
    }

    private boolean trimsBefore(int open) {
        return at(open + 2) == '-' && isSpace(open + 3);
    }

    private void skipComment(int open) {
        int end = text.indexOf("*/", position + 2);
        if (end < 0) {
            throw error(open, "unclosed comment");
        }
        position = end + 2;
        if (!acceptClose()) {
            throw error(open, "comment ends before closing delimiter");
        }
    }

    private boolean acceptClose() {
        if (isSpace(position) && text.startsWith("-}}", position + 1)) {
            position += 4;
            while (isSpace(position)) {
                position++;
            }
            return true;
        }
        boolean closes = text.startsWith("}}", position);
        position += closes ? 2 : 0;
        return closes;
    }

    private Token nextInAction() {
        int before = position;
        while (isSpace(position) && !text.startsWith("-}}", position + 1)) {
            position++;
        }
        int start = position;
        if ((at(start) == '}' || isSpace(start)) && acceptClose()) {
            if (openParens > 0) {
                throw error(start, "unclosed left paren");
            }
            inAction = false;
            int braces = text.indexOf("}}", start);
            return new Token(TokenType.CLOSE, braces, braces + 2, true);
        }
        if (start >= text.length()) {
            int line = source.position(actionStart).line();
            boolean sameLine = line == source.position(start).line();
            throw error(start, "unclosed action" + (sameLine ? "" : " started at " + source.name() + ":" + line));
        }
        TokenType type = scan(start);
        return new Token(type, start, position, start > before);
    }

    private TokenType scan(int start) {
        char first = text.charAt(position++);
        return switch (first) {
            case '|' -> TokenType.PIPE;
            case '=' -> TokenType.ASSIGN;
            case ',' -> TokenType.COMMA;
            case ':' -> {
                if (at(position++) != '=') {
                    throw error(start, "expected :=");
                }
                yield TokenType.DECLARE;
            }
            case '(' -> {
                openParens++;
                yield TokenType.LEFT_PAREN;
            }
            case ')' -> {
                if (--openParens < 0) {
                    throw error(start, "unexpected right paren");
                }
                yield TokenType.RIGHT_PAREN;
            }
            case '"' -> quoted(start, TokenType.STRING, "unterminated quoted string");
            case '\'' -> quoted(start, TokenType.CHARACTER, "unterminated character constant");
            case '`' -> raw(start);
            case '$' -> name(TokenType.VARIABLE);
            case '.' ->
                Runes.isAsciiDigit(at(position))
                        ? number(start)
                        : name(isNameAt(position) ? TokenType.FIELD : TokenType.DOT);
            case '+', '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> number(start);
            default -> {
                if (isNameAt(start)) {
                    position = start;
                    yield name(TokenType.WORD);
                } else if (first < ' ' || first > '~') {
                    throw error(
                            start, "unrecognized character in action: " + Runes.describe(GoString.runeAt(text, start)));
                }
                yield TokenType.OTHER;
            }
        };
    }

    private TokenType quoted(int start, TokenType type, String unterminated) {
        char quote = text.charAt(start);
        for (char c = at(position); c != quote; c = at(position)) {
            position += c == '\\' ? 1 : 0;
            if (position >= text.length() || at(position) == '\n') {
                throw error(start, unterminated);
            }
            position++;
        }
        position++;
        return type;
    }

    private TokenType raw(int start) {
        position = text.indexOf('`', position) + 1;
        if (position == 0) {
            throw error(start, "unterminated raw quoted string");
        }
        return TokenType.STRING;
    }

    private TokenType name(TokenType type) {
        while (isAsciiName(at(position))) {
            position++;
        }
        while (isNameAt(position)) {
            position += GoString.widthAt(text, position);
        }
        if (position < text.length() && " \t\r\n.,|:()".indexOf(at(position)) < 0 && !text.startsWith("}}", position)) {
            throw error(position, "bad character " + Runes.describe(GoString.runeAt(text, position)));
        }
        return type;
    }

    private TokenType number(int start) {
        position = start;
        while (Runes.isAsciiDigit(at(position))) {
            position++;
        }
        // Nearly every number is a few digits and a space, which need no pattern.
        if (position > start && (isSpace(position) || at(position) == ')' || at(position) == '}')) {
            return TokenType.NUMBER;
        }
        Matcher number = NumberSyntax.PATTERN.matcher(text).region(start, text.length());
        number.lookingAt();
        boolean runsOn = isNameAt(number.end());
        position = number.end() + (runsOn ? GoString.widthAt(text, number.end()) : 0);
        if (runsOn || (number.group("second") != null && at(position - 1) != 'i')) {
            throw error(start, "bad number syntax: " + Quoting.quote(text.substring(start, position)));
        }
        return TokenType.NUMBER;
    }

    private boolean isNameAt(int index) {
        char first = at(index);
        return first < 0x80 ? isAsciiName(first) : Character.isLetterOrDigit(GoString.runeAt(text, index));
    }

    private static boolean isAsciiName(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    }

    private boolean isSpace(int index) {
        char c = at(index);
        return c == ' ' || c == '\n' || c == '\t' || c == '\r';
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private SyntaxError error(int offset, String problem) {
        return new SyntaxError(source.position(offset), problem);
    }
}
