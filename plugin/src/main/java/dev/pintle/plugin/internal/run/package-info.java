/** What a running plugin gets and gives, and the runtime {@code subprocess}. */
@NullMarked
package dev.pintle.plugin.internal.run;

import org.jspecify.annotations.NullMarked;
