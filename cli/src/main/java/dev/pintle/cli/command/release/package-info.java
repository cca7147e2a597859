/** The commands that render, change or read a release. */
@NullMarked
package dev.pintle.cli.command.release;

import org.jspecify.annotations.NullMarked;
