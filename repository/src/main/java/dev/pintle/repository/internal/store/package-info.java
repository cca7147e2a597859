/** The cache of chart archives, and the digests that it files them under. */
@NullMarked
package dev.pintle.repository.internal.store;

import org.jspecify.annotations.NullMarked;
