/** The text of a Go template, and its tree. */
@NullMarked
package dev.pintle.gotemplate.internal.syntax;

import org.jspecify.annotations.NullMarked;
