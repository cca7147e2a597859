/** TOML, for {@code toToml} and {@code fromToml}. */
@NullMarked
package dev.pintle.chart.internal.toml;

import org.jspecify.annotations.NullMarked;
