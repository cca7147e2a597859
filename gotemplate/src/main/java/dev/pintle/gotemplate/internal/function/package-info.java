/** How template functions and methods are declared. */
@NullMarked
package dev.pintle.gotemplate.internal.function;

import org.jspecify.annotations.NullMarked;
