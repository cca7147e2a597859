/** How the inner packages say that something went wrong. */
@NullMarked
package dev.pintle.support.internal.report;

import org.jspecify.annotations.NullMarked;
