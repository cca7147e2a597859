/** What every command is made of: its name, its flags, their parser, and the invocation that it runs in. */
@NullMarked
package dev.pintle.cli.core;

import org.jspecify.annotations.NullMarked;
