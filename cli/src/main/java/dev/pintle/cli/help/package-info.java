/** What the program says of itself: help, docs, completion, env and version. */
@NullMarked
package dev.pintle.cli.help;

import org.jspecify.annotations.NullMarked;
