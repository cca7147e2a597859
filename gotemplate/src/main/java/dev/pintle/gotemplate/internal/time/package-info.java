/** Go's times, durations and reference layouts. */
@NullMarked
package dev.pintle.gotemplate.internal.time;

import org.jspecify.annotations.NullMarked;
