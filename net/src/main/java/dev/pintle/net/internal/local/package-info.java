/** The caller's variables, files and programs. */
@NullMarked
package dev.pintle.net.internal.local;

import org.jspecify.annotations.NullMarked;
