/** Certificates and keys from PEM, and TLS contexts made of them. */
@NullMarked
package dev.pintle.support.internal.tls;

import org.jspecify.annotations.NullMarked;
