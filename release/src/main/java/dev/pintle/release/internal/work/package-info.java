/** Work on other threads, and its interruption. */
@NullMarked
package dev.pintle.release.internal.work;

import org.jspecify.annotations.NullMarked;
