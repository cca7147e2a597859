/** Checks a plan by dry runs on the server, and works out which fields it changes. Nothing here stores anything. */
@NullMarked
package dev.pintle.release.internal.preflight;

import org.jspecify.annotations.NullMarked;
