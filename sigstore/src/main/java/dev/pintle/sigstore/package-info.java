/** cosign signatures and attestations for charts in registries. */
@NullMarked
package dev.pintle.sigstore;

import org.jspecify.annotations.NullMarked;
