/** Holding a release against other operations, and taking it from one that has gone. */
@NullMarked
package dev.pintle.release.internal.lock;

import org.jspecify.annotations.NullMarked;
