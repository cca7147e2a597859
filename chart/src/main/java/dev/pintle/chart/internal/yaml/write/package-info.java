/** Writes Go values as the YAML of {@code toYaml} and {@code toYamlPretty}. */
@NullMarked
package dev.pintle.chart.internal.yaml.write;

import org.jspecify.annotations.NullMarked;
