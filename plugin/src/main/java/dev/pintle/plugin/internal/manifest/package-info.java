/** plugin.yaml in both of its schemas, and the folders that hold plugins. */
@NullMarked
package dev.pintle.plugin.internal.manifest;

import org.jspecify.annotations.NullMarked;
