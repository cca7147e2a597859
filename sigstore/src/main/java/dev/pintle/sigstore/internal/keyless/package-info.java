/** Signatures by short-lived certificates: Fulcio vouches for who signed, and Rekor for when. */
@NullMarked
package dev.pintle.sigstore.internal.keyless;

import org.jspecify.annotations.NullMarked;
