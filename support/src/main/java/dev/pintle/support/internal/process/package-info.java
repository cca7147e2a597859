/** The caller's variables, files and programs. */
@NullMarked
package dev.pintle.support.internal.process;

import org.jspecify.annotations.NullMarked;
