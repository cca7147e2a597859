/** The Kubernetes API: requests within the rate limit, paged lists, and discovery. */
@NullMarked
package dev.pintle.release.internal.api;

import org.jspecify.annotations.NullMarked;
