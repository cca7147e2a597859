/** JSON as plain maps and lists, which is how Kubernetes objects are held. */
@NullMarked
package dev.pintle.support.internal.json;

import org.jspecify.annotations.NullMarked;
