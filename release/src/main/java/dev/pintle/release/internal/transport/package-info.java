/** The one door to the API server: a request in, a response out. */
@NullMarked
package dev.pintle.release.internal.transport;

import org.jspecify.annotations.NullMarked;
