/** Go's regular expressions, on Go strings. */
@NullMarked
package dev.pintle.gotemplate.internal.regexp;

import org.jspecify.annotations.NullMarked;
