/** Judges whether an object is ready, by each of the rule sets that Helm waits with. */
@NullMarked
package dev.pintle.release.internal.readiness;

import org.jspecify.annotations.NullMarked;
