/** Signing and checking with cosign's key files. */
@NullMarked
package dev.pintle.sigstore.internal.key;

import org.jspecify.annotations.NullMarked;
