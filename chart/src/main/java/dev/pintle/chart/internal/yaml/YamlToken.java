package dev.pintle.chart.internal.yaml;

/** A unit of YAML's syntax. Indentation has become the {@code BLOCK_} tokens. */
record YamlToken(TokenType type, int line, int column, String text) {}
