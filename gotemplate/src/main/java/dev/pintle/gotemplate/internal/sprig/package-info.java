/** The functions of Sprig 3.3.0, one family to a file. */
@NullMarked
package dev.pintle.gotemplate.internal.sprig;

import org.jspecify.annotations.NullMarked;
