/** Go's {@code fmt}: how values print. */
@NullMarked
package dev.pintle.gotemplate.internal.format;

import org.jspecify.annotations.NullMarked;
