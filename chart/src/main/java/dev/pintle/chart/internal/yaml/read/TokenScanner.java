package dev.pintle.chart.internal.yaml.read;

import dev.pintle.chart.internal.yaml.read.YamlToken.TokenType;

/** Recognises and reads the tokens that are written in the text. {@link Tokenizer} adds those that layout implies. */
final class TokenScanner {
    private final Cursor in;
    private final ScalarScanner scalars;

    TokenScanner(Cursor in) {
        this.in = in;
        scalars = new ScalarScanner(in);
    }

    /** Skips white space and comments, and tells whether a line ended. A tab may separate, but not indent. */
    boolean skipToToken(boolean inFlow, boolean inIndentation) {
        for (boolean onNewLine = false; ; onNewLine = true) {
            in.skipSpaces();
            if (inFlow || !(inIndentation || onNewLine)) {
                in.skipBlanks();
            }
            if (in.peek() == '#') {
                in.skipComment();
            }
            if (in.takeBreak().isEmpty()) {
                return onNewLine;
            }
        }
    }

    /** The type of the token at the cursor, which does not move. */
    TokenType typeAhead(boolean inFlow) {
        return switch (in.peek()) {
            case 0 -> TokenType.END_OF_STREAM;
            case '[' -> TokenType.FLOW_SEQUENCE;
            case ']' -> TokenType.FLOW_SEQUENCE_END;
            case '{' -> TokenType.FLOW_MAPPING;
            case '}' -> TokenType.FLOW_MAPPING_END;
            case ',' -> TokenType.FLOW_ENTRY;
            case '*' -> TokenType.ALIAS;
            case '&' -> TokenType.ANCHOR;
            case '!' -> TokenType.TAG;
            case '\'', '"' -> TokenType.QUOTED_SCALAR;
            case '|', '>' -> inFlow ? refuse() : TokenType.QUOTED_SCALAR;
            case '%' -> in.column() == 0 ? TokenType.DIRECTIVE : refuse();
            case '\t', '@', '`' -> refuse();
            case '?' -> plainUnless(inFlow || in.isGap(1), TokenType.KEY);
            case ':' -> plainUnless(inFlow || in.isGap(1), TokenType.VALUE);
            case '.' -> plainUnless(in.atDocumentMarker(), TokenType.DOCUMENT_END);
            case '-' ->
                in.isGap(1) ? TokenType.BLOCK_ENTRY : plainUnless(in.atDocumentMarker(), TokenType.DOCUMENT_START);
            default -> TokenType.PLAIN_SCALAR;
        };
    }

    private static TokenType plainUnless(boolean isIndicator, TokenType indicator) {
        return isIndicator ? indicator : TokenType.PLAIN_SCALAR;
    }

    private TokenType refuse() {
        throw in.error("found character that cannot start any token");
    }

    boolean atBlockScalar() {
        return in.peek() == '|' || in.peek() == '>';
    }

    /** Takes the token that {@link #typeAhead} announced. The indent is that of the block around it. */
    YamlToken read(TokenType type, int indent, boolean inFlow) {
        int line = in.line();
        int column = in.column();
        String text = "";
        switch (type) {
            case PLAIN_SCALAR -> text = scalars.plain(indent, inFlow);
            case QUOTED_SCALAR -> text = atBlockScalar() ? scalars.block(indent) : scalars.quoted();
            case ALIAS, ANCHOR -> text = YamlTags.scanAnchor(in);
            case TAG -> text = YamlTags.scanTag(in);
            case DIRECTIVE -> text = YamlTags.scanDirective(in);
            case DOCUMENT_START, DOCUMENT_END -> in.skip(3);
            default -> in.skip(type == TokenType.END_OF_STREAM ? 0 : 1);
        }
        return new YamlToken(type, line, column, text);
    }

    /** Whether the last plain scalar took the line break after it along. */
    boolean endedOnNewLine() {
        return scalars.endedOnNewLine();
    }
}
