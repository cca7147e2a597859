/** OpenPGP keyrings, and Helm's provenance files. Bouncy Castle does the cryptography. */
@NullMarked
package dev.pintle.repository.internal.pgp;

import org.jspecify.annotations.NullMarked;
