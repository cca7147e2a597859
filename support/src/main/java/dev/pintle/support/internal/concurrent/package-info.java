/** Work on other threads, and its interruption. */
@NullMarked
package dev.pintle.support.internal.concurrent;

import org.jspecify.annotations.NullMarked;
