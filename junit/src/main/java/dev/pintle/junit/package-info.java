/** Runs a chart's helm-unittest suites from JUnit. */
@NullMarked
package dev.pintle.junit;

import org.jspecify.annotations.NullMarked;
