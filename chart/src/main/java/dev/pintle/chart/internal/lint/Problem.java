package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/** A broken rule. The path is the part of the chart that Helm names. */
public record Problem(
        Level level,
        String path,
        String message,
        @Nullable Position position,
        @Nullable Diagnosis diagnosis) {
    public Problem(Level level, String path, String message, @Nullable Position position) {
        this(level, path, message, position, null);
    }

    public enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
