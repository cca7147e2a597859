/** Helm's configuration files: the added repositories, and the credentials for registries. */
@NullMarked
package dev.pintle.repository.internal.config;

import org.jspecify.annotations.NullMarked;
