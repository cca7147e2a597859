/** What becomes of the values between two charts. */
@NullMarked
package dev.pintle.chart.internal.valuesdiff;

import org.jspecify.annotations.NullMarked;
