/** Finds, fetches and publishes charts, with Helm's own configuration and caches. Start at {@link dev.pintle.repository.Repositories}. */
@NullMarked
package dev.pintle.repository;

import org.jspecify.annotations.NullMarked;
