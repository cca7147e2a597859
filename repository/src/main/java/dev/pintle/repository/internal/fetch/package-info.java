/** Finding a chart or a plugin by its reference, downloading and checking it, and pushing a chart. */
@NullMarked
package dev.pintle.repository.internal.fetch;

import org.jspecify.annotations.NullMarked;
