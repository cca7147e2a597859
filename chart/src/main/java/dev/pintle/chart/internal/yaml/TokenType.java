package dev.pintle.chart.internal.yaml;

/** What a {@link YamlToken} is. */
enum TokenType {
    END_OF_STREAM,
    DIRECTIVE,
    DOCUMENT_START,
    DOCUMENT_END,
    BLOCK_SEQUENCE,
    BLOCK_MAPPING,
    BLOCK_END,
    BLOCK_ENTRY,
    FLOW_SEQUENCE(1),
    FLOW_SEQUENCE_END(-1),
    FLOW_MAPPING(1),
    FLOW_MAPPING_END(-1),
    FLOW_ENTRY,
    KEY,
    VALUE,
    ALIAS,
    ANCHOR,
    TAG,
    PLAIN_SCALAR,
    QUOTED_SCALAR;

    /** What it adds to the number of open brackets. */
    final int bracketChange;

    TokenType() {
        this(0);
    }

    TokenType(int bracketChange) {
        this.bracketChange = bracketChange;
    }
}
