/** Works out the patches that a client-side upgrade sends. Nothing here touches the cluster. */
@NullMarked
package dev.pintle.release.internal.patch;

import org.jspecify.annotations.NullMarked;
