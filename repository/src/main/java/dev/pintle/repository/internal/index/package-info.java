/** A repository's {@code index.yaml}: reading, caching and writing it. */
@NullMarked
package dev.pintle.repository.internal.index;

import org.jspecify.annotations.NullMarked;
