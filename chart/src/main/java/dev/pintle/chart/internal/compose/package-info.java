/** Decides which subcharts take part and under what names, and gives each its values. */
@NullMarked
package dev.pintle.chart.internal.compose;

import org.jspecify.annotations.NullMarked;
