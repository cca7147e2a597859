/** The objects of a manifest, matched with the cluster's resource types. */
@NullMarked
package dev.pintle.release.internal.objects;

import org.jspecify.annotations.NullMarked;
