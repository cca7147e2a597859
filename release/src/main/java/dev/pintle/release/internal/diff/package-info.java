/** Compares two manifests, or a manifest and the cluster, object by object and line by line. */
@NullMarked
package dev.pintle.release.internal.diff;

import org.jspecify.annotations.NullMarked;
