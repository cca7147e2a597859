/** Helm's lint rules, with its severities, words and order. Text is Go strings. */
@NullMarked
package dev.pintle.chart.internal.lint;

import org.jspecify.annotations.NullMarked;
