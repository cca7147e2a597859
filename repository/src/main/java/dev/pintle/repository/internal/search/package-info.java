/** The searches of {@code search repo} and {@code search hub}. */
@NullMarked
package dev.pintle.repository.internal.search;

import org.jspecify.annotations.NullMarked;
