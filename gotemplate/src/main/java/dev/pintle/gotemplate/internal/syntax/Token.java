package dev.pintle.gotemplate.internal.syntax;

/** A piece of a template's text. */
record Token(TokenType type, int start, int end, boolean afterSpace) {

    /** What a {@link Token} is. */
    enum TokenType {
        TEXT,
        OPEN,
        CLOSE,
        END_OF_INPUT,
        WORD,
        FIELD,
        VARIABLE,
        DOT,
        STRING,
        CHARACTER,
        NUMBER,
        LEFT_PAREN,
        RIGHT_PAREN,
        PIPE,
        ASSIGN,
        DECLARE,
        COMMA,
        OTHER
    }
}
