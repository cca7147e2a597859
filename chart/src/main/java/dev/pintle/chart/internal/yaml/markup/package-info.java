/** Reads, edits and writes YAML while keeping its comments, anchors and quoting. */
@NullMarked
package dev.pintle.chart.internal.yaml.markup;

import org.jspecify.annotations.NullMarked;
