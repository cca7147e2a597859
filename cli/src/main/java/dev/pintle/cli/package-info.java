/** The {@code pintle} command: flags in, text out. */
@NullMarked
package dev.pintle.cli;

import org.jspecify.annotations.NullMarked;
