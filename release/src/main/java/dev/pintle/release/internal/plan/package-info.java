/** Works out what a change will do. Nothing here writes to the cluster or to the records. */
@NullMarked
package dev.pintle.release.internal.plan;

import org.jspecify.annotations.NullMarked;
