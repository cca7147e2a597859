/** How the inner packages say that something went wrong. */
@NullMarked
package dev.pintle.release.internal.report;

import org.jspecify.annotations.NullMarked;
