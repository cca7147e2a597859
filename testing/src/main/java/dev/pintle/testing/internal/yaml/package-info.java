/** YAML as helm-unittest reads and writes it, which is by go-yaml v3 and not as Helm does. */
@NullMarked
package dev.pintle.testing.internal.yaml;

import org.jspecify.annotations.NullMarked;
