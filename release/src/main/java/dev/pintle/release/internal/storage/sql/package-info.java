/** Release records in PostgreSQL, for {@code HELM_DRIVER=sql}. */
@NullMarked
package dev.pintle.release.internal.storage.sql;

import org.jspecify.annotations.NullMarked;
