/** What each type of assertion asks of the documents that it is given. */
@NullMarked
package dev.pintle.testing.internal.check;

import org.jspecify.annotations.NullMarked;
