/** What is kept on this machine beside indexes: the cache of charts, and the lock on configuration files. */
@NullMarked
package dev.pintle.repository.internal.store;

import org.jspecify.annotations.NullMarked;
