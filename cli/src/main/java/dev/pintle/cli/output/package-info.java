/** Tables, colours, progress, and the wording of failures. */
@NullMarked
package dev.pintle.cli.output;

import org.jspecify.annotations.NullMarked;
