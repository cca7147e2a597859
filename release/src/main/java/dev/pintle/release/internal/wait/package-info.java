/** Waits for objects to become ready, to finish or to go. */
@NullMarked
package dev.pintle.release.internal.wait;

import org.jspecify.annotations.NullMarked;
