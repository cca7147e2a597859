/** Stored snapshots, and how a test's are compared with them. */
@NullMarked
package dev.pintle.testing.internal.snapshot;

import org.jspecify.annotations.NullMarked;
