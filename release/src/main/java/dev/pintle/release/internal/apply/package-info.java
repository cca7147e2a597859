/** Creates, changes and deletes objects as Helm does. */
@NullMarked
package dev.pintle.release.internal.apply;

import org.jspecify.annotations.NullMarked;
