/** Mistakes that Helm passes without a word. */
@NullMarked
package dev.pintle.chart.internal.advice;

import org.jspecify.annotations.NullMarked;
