/** Go's strings, and the conversions between text and numbers. */
@NullMarked
package dev.pintle.gotemplate.internal.text;

import org.jspecify.annotations.NullMarked;
