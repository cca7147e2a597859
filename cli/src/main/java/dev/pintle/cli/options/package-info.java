/** The flags that commands share, and the parts of the library that they configure. */
@NullMarked
package dev.pintle.cli.options;

import org.jspecify.annotations.NullMarked;
