/** Which values are secret, and the masking of them in what Pintle prints. */
@NullMarked
package dev.pintle.chart.internal.masking;

import org.jspecify.annotations.NullMarked;
