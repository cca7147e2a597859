/** Traces a line of rendered YAML back to the template text or action that wrote it. */
@NullMarked
package dev.pintle.chart.internal.sourcemap;

import org.jspecify.annotations.NullMarked;
