/** The two kinds of file name patterns that charts use. */
@NullMarked
package dev.pintle.chart.internal.glob;

import org.jspecify.annotations.NullMarked;
