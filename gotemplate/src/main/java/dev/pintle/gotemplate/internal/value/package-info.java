/**
 * Go's values as templates see them. A value is null (nil), a {@code Boolean}, a {@code Double}, a Go string, or a
 * {@link dev.pintle.gotemplate.internal.value.Typed}.
 */
@NullMarked
package dev.pintle.gotemplate.internal.value;

import org.jspecify.annotations.NullMarked;
