/** HTTP requests to repositories and registries, with redirects, retries and limits. */
@NullMarked
package dev.pintle.repository.internal.web;

import org.jspecify.annotations.NullMarked;
