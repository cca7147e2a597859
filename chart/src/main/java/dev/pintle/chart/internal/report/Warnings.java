package dev.pintle.chart.internal.report;

import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/** Takes what is suspect but does not stop the work. A message never holds a value, which could be a secret. */
@FunctionalInterface
public interface Warnings {
    Warnings IGNORED = (message, position) -> {};

    void warn(String message, @Nullable Position position);
}
