/** The OCI distribution protocol: references, tokens, manifests, blobs and referrers. */
@NullMarked
package dev.pintle.repository.internal.oci;

import org.jspecify.annotations.NullMarked;
