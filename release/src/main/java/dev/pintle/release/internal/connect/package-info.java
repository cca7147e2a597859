/** From kubeconfigs, flags and variables to a transport that reaches the right server as the right user. */
@NullMarked
package dev.pintle.release.internal.connect;

import org.jspecify.annotations.NullMarked;
