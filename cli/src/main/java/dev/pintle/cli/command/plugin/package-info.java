/** The commands under {@code pintle plugin}, and the call of a plugin as a command. */
@NullMarked
package dev.pintle.cli.command.plugin;

import org.jspecify.annotations.NullMarked;
