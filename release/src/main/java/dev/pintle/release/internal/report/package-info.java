/** How the machinery tells of progress and failure. The root package turns both into public types. */
@NullMarked
package dev.pintle.release.internal.report;

import org.jspecify.annotations.NullMarked;
