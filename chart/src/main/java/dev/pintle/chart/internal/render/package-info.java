/** Runs a chart's templates: Helm's objects, Helm's functions and Helm's order. */
@NullMarked
package dev.pintle.chart.internal.render;

import org.jspecify.annotations.NullMarked;
