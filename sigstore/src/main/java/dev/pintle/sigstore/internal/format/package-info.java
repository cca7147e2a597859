/** What cosign signs and how it wraps it, whoever holds the key. */
@NullMarked
package dev.pintle.sigstore.internal.format;

import org.jspecify.annotations.NullMarked;
