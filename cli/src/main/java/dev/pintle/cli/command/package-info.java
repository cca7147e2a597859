/** What every subcommand implements. The commands are in the packages below, by topic. */
@NullMarked
package dev.pintle.cli.command;

import org.jspecify.annotations.NullMarked;
