/** Connecting to the API server: credentials, exec plugins, TLS and proxies, or a caller's fabric8 client. */
@NullMarked
package dev.pintle.release.internal.connect;

import org.jspecify.annotations.NullMarked;
