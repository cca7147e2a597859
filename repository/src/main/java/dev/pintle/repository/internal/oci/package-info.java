/** Charts in OCI registries, and the logins for them. */
@NullMarked
package dev.pintle.repository.internal.oci;

import org.jspecify.annotations.NullMarked;
