/** The one HTTP client, with its addresses, proxies, timeouts and words for faults. */
@NullMarked
package dev.pintle.support.internal.http;

import org.jspecify.annotations.NullMarked;
