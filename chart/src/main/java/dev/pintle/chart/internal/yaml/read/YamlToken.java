package dev.pintle.chart.internal.yaml.read;

/** A unit of YAML's syntax. Indentation has become the {@code BLOCK_} tokens. */
public record YamlToken(TokenType type, int line, int column, String text) {}
