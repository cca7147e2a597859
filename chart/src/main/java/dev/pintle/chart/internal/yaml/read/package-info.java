/** Reads YAML: text to tokens, tokens to nodes, and nodes to Go values. */
@NullMarked
package dev.pintle.chart.internal.yaml.read;

import org.jspecify.annotations.NullMarked;
