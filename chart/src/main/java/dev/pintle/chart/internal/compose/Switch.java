package dev.pintle.chart.internal.compose;

import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/**
 * What turned a subchart on or off.
 *
 * @param cause such as {@code tag cache is false}
 * @param origin where its value was set
 */
public record Switch(boolean isOn, String cause, @Nullable Position origin) {}
