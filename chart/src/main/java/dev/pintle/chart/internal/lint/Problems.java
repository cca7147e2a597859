package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the problems that lint's rules find at one path of a chart. */
public record Problems(List<Problem> all, String path) {
    Problems at(String otherPath) {
        return new Problems(all, otherPath);
    }

    void info(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.INFO, path, message, position));
    }

    void warning(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.WARNING, path, message, position));
    }

    void error(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.ERROR, path, message, position));
    }

    void failure(String prefix, Failure failure) {
        all.add(new Problem(
                Problem.Level.ERROR, path, prefix + failure.helmMessage(), failure.position(), failure.diagnosis()));
    }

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
}
