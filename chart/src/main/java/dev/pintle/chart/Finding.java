package dev.pintle.chart;

import dev.pintle.chart.internal.lint.Problems.Problem;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Optional;

/** One thing that lint has to say about a chart. */
public final class Finding {
    /** From least to most serious. */
    public enum Severity {
        INFO,
        WARNING,
        ERROR
    }

    private final Problem problem;

    Finding(Problem problem) {
        this.problem = problem;
    }

    Finding masked(RenderSecrets secrets) {
        Diagnosis diagnosis = problem.diagnosis();
        return new Finding(new Problem(
                problem.level(),
                problem.path(),
                secrets.mask(problem.message()),
                problem.position(),
                diagnosis == null ? null : secrets.mask(diagnosis)));
    }

    public Severity severity() {
        return Severity.valueOf(problem.level().name());
    }

    /**
     * What Helm names as the subject: a file or folder in the chart, such as {@code templates/}; the chart's absolute
     * path, for its dependencies; or nothing, if it does not load.
     */
    public String path() {
        return GoString.text(problem.path());
    }

    /** In Helm's words. It may have several lines, and may quote values that are no secrets. */
    public String message() {
        return GoString.text(problem.message());
    }

    /** Where the fault is written. For a template's output, that is the place in the template. */
    public Optional<Location> location() {
        return Optional.ofNullable(Location.of(problem.position()));
    }

    /** What to show after the message, for a template that fails or whose output does not parse. */
    public Optional<Explanation> explanation() {
        return Optional.ofNullable(Explanation.of(problem.diagnosis()));
    }

    /** As Helm prints it. */
    @Override
    public String toString() {
        return "[" + severity() + "] " + path() + ": " + message();
    }
}
