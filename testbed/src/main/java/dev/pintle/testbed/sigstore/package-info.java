/** A private Sigstore on loopback, which real cosign can sign against and verify with. */
@NullMarked
package dev.pintle.testbed.sigstore;

import org.jspecify.annotations.NullMarked;
