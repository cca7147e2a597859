/** Writes the table of Kubernetes' built-in kinds that {@code validate} reads, from what a real API server says. */
@NullMarked
package dev.pintle.testbed.kinds;

import org.jspecify.annotations.NullMarked;
