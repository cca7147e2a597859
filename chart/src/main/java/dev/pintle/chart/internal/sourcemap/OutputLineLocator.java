package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.report.Diagnosis;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the template lines that wrote lines of a render's output. Each file is traced once. Not thread-safe. */
public final class OutputLineLocator {
    private final TracedReplay replay;
    private final Map<String, Optional<TracedReplay.Result>> traces = new HashMap<>();

    public OutputLineLocator(TracedReplay replay) {
        this.replay = replay;
    }

    /** The line is counted from 1. Empty if it is blank, or the file does not render again. */
    public Optional<Diagnosis> of(String file, int line) {
        return traces.computeIfAbsent(file, replay::of)
                .filter(trace -> line > 0
                        && line <= trace.lines().size()
                        && !trace.lines().get(line - 1).pieces().isEmpty())
                .map(trace -> FieldLocator.diagnose(trace, line - 1));
    }
}
