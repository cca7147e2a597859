/** Reads from the cluster for templates and for the user. */
@NullMarked
package dev.pintle.release.internal.inspect;

import org.jspecify.annotations.NullMarked;
