package dev.pintle.chart.internal.render;

import dev.pintle.gotemplate.internal.value.GoError;

/** A chart's own complaint, by {@code fail} or {@code required}. */
final class Refusal extends GoError {
    Refusal(String message) {
        super(message);
    }
}
