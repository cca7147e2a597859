package dev.pintle.gotemplate.internal.syntax;

/** A piece of a template's text. */
record Token(Type type, int start, int end, boolean afterSpace) {
    enum Type {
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
