/** A release's revisions: their records, their order, and what each change writes. */
@NullMarked
package dev.pintle.release.internal.history;

import org.jspecify.annotations.NullMarked;
