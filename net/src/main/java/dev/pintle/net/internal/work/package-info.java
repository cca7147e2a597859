/** Work on other threads, and its interruption. */
@NullMarked
package dev.pintle.net.internal.work;

import org.jspecify.annotations.NullMarked;
