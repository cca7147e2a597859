package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.lint.Problems.Problem;
import dev.pintle.chart.internal.masking.RenderSecrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What lint found in one chart. */
public final class LintReport {
    private final Path chart;
    private final List<Finding> findings;
    private final @Nullable String refusal;

    LintReport(Path chart, List<Finding> findings, @Nullable String refusal) {
        this.chart = chart;
        this.findings = findings;
        this.refusal = refusal;
    }

    LintReport withErrors(List<Advice> mistakes) {
        Stream<Finding> errors = mistakes.stream()
                .map(mistake -> new Finding(new Problem(
                        Problem.Level.ERROR, requireNonNull(mistake.position()).toLine(), mistake.message(), null)));
        return new LintReport(chart, Stream.concat(findings.stream(), errors).toList(), refusal);
    }

    LintReport masked(RenderSecrets secrets) {
        return new LintReport(
                chart, findings.stream().map(finding -> finding.masked(secrets)).toList(), refusal);
    }

    /** The path as it was given, or a subchart's below it. */
    public Path chart() {
        return chart;
    }

    /** In Helm's order. */
    public List<Finding> findings() {
        return findings;
    }

    /** Why the path is no chart at all, as when it has no Chart.yaml. There are then no findings. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Whether it was refused, or has a finding at least this serious. Helm's {@code --strict} is {@code WARNING}. */
    public boolean failsAt(Finding.Severity threshold) {
        return refusal != null
                || findings.stream().anyMatch(finding -> finding.severity().compareTo(threshold) >= 0);
    }
}
