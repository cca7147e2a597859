/** Reading values from files and {@code --set} expressions, and laying them over each other. */
@NullMarked
package dev.pintle.chart.internal.values;

import org.jspecify.annotations.NullMarked;
