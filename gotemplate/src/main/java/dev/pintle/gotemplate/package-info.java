/** Go's template language with Sprig's functions. Packages named {@code internal} may change in any release. */
@NullMarked
package dev.pintle.gotemplate;

import org.jspecify.annotations.NullMarked;
