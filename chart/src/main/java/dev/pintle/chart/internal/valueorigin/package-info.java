/** Where each of the merged values came from, and what it overrode. */
@NullMarked
package dev.pintle.chart.internal.valueorigin;

import org.jspecify.annotations.NullMarked;
