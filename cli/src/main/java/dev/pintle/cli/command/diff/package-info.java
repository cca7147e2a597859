/** The commands under {@code pintle diff}. */
@NullMarked
package dev.pintle.cli.command.diff;

import org.jspecify.annotations.NullMarked;
