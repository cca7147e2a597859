/** Rendering a chart as a test asks, and holding the test's assertions against the result. */
@NullMarked
package dev.pintle.testing.internal.run;

import org.jspecify.annotations.NullMarked;
