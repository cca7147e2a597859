/** Resolving a chart's dependencies, filling its {@code charts/} and writing its lock. */
@NullMarked
package dev.pintle.repository.internal.dependency;

import org.jspecify.annotations.NullMarked;
