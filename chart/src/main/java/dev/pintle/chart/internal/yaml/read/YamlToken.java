package dev.pintle.chart.internal.yaml.read;

/** A unit of YAML's syntax. Indentation has become the {@code BLOCK_} tokens. */
public record YamlToken(YamlToken.TokenType type, int line, int column, String text) {

    /** What a {@link YamlToken} is. */
    public enum TokenType {
        END_OF_STREAM,
        DIRECTIVE,
        DOCUMENT_START,
        DOCUMENT_END,
        BLOCK_SEQUENCE,
        BLOCK_MAPPING,
        BLOCK_END,
        BLOCK_ENTRY,
        FLOW_SEQUENCE,
        FLOW_SEQUENCE_END,
        FLOW_MAPPING,
        FLOW_MAPPING_END,
        FLOW_ENTRY,
        KEY,
        VALUE,
        ALIAS,
        ANCHOR,
        TAG,
        PLAIN_SCALAR,
        QUOTED_SCALAR
    }
}
