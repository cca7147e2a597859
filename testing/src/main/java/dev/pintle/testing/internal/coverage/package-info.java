/** Counting what the tests' renders run and read. */
@NullMarked
package dev.pintle.testing.internal.coverage;

import org.jspecify.annotations.NullMarked;
