package dev.pintle.gotemplate.internal.syntax;

/** A piece of a template's text. */
record Token(TokenType type, int start, int end, boolean afterSpace) {}
