/** Measures Pintle beside real Helm, and prints the ratios. */
@NullMarked
package dev.pintle.benchmarks;

import org.jspecify.annotations.NullMarked;
