/** Finding and reading suites. */
@NullMarked
package dev.pintle.testing.internal.suite;

import org.jspecify.annotations.NullMarked;
