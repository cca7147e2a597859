/**
 * Helm's YAML: version 1.1, then a trip through JSON. All text here is Go strings.
 *
 * <p>The reader is our own because it must accept and refuse exactly what Helm does. SnakeYAML refuses, for one, a tab
 * after a colon or a quoted string, and every rendered manifest passes through here.
 */
@NullMarked
package dev.pintle.chart.internal.yaml;

import org.jspecify.annotations.NullMarked;
