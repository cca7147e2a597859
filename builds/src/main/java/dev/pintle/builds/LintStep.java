package dev.pintle.builds;

import dev.pintle.builds.internal.FailureText;
import dev.pintle.chart.Finding;
import dev.pintle.chart.LintReport;
import dev.pintle.chart.Linter;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks each chart, as {@code helm lint} does.
 *
 * @param strict whether a warning fails it too
 */
public record LintStep(
        ReleaseOptions release,
        ValuesOptions values,
        @Nullable String kubeVersion,
        boolean strict) implements ReleaseStep {
    @Override
    public List<BuildChart> select(List<BuildChart> all) {
        return all;
    }

    @Override
    public boolean isCheck() {
        return true;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        Linter.Builder linter =
                pintle.charts().linter().values(values.of(pintle, chart)).checkValues(values.check());
        values.silenced().forEach(linter::silence);
        Optional.ofNullable(kubeVersion).ifPresent(linter::kubeVersion);
        LintReport report = linter.build().lint(List.of(chart.editedFolder())).get(0);
        for (Finding finding : report.findings()) {
            String text = finding.path() + ": " + finding.message();
            String placed = text + FailureText.where(finding.explanation(), finding.location());
            switch (finding.severity()) {
                case INFO -> chart.log.info(text);
                case WARNING -> chart.log.warn(placed);
                case ERROR -> chart.log.error(placed);
            }
        }
        if (report.failsAt(strict ? Finding.Severity.WARNING : Finding.Severity.ERROR)) {
            throw new BuildException(
                    chart.source.folder() + " fails lint: " + report.refusal().orElse("see the findings above"));
        }
        chart.log.info("Linted " + chart.source.folder());
    }
}
