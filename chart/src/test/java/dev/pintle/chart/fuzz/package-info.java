/** Feeds arbitrary bytes to the parsers. */
@NullMarked
package dev.pintle.chart.fuzz;

import org.jspecify.annotations.NullMarked;
