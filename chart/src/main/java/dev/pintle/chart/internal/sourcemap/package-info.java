/** Traces a line of rendered YAML back to the text or action that is to blame for it. */
@NullMarked
package dev.pintle.chart.internal.sourcemap;

import org.jspecify.annotations.NullMarked;
