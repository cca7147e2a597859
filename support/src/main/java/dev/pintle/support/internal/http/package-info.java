/** What every HTTP client of Pintle needs: addresses, headers, the choice of a proxy, and words for faults. */
@NullMarked
package dev.pintle.support.internal.http;

import org.jspecify.annotations.NullMarked;
