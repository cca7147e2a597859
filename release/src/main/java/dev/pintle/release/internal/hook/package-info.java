/** Running, awaiting and deleting hooks, tests included. */
@NullMarked
package dev.pintle.release.internal.hook;

import org.jspecify.annotations.NullMarked;
