/** The paths by which an assertion picks from a document: the JSONPath of the library yaml-jsonpath. */
@NullMarked
package dev.pintle.testing.internal.path;

import org.jspecify.annotations.NullMarked;
