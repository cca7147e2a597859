/** JSON as Go's {@code encoding/json} reads and writes it. Its bytes and its error texts both reach rendered output. */
@NullMarked
package dev.pintle.gotemplate.internal.json;

import org.jspecify.annotations.NullMarked;
