package dev.pintle.maven;

import dev.pintle.chart.Finding;
import dev.pintle.chart.LintReport;
import dev.pintle.chart.Linter;
import dev.pintle.library.Pintle;
import dev.pintle.maven.Failures.GoalFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks each chart, as helm lint does. */
@Mojo(name = "lint", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class LintMojo extends ValuesMojo {
    /** Fails on lint's warnings too. */
    @Parameter(property = "pintle.strict", defaultValue = "false")
    boolean strict;

    /** The Kubernetes version that templates see. */
    @Parameter(property = "pintle.kubeVersion")
    @Nullable
    String kubeVersion;

    @Override
    List<ChartEntry> entries() throws IOException {
        return allEntries();
    }

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        Linter.Builder linter =
                pintle.charts().linter().values(valuesOf(pintle, entry)).checkValues(valuesCheck());
        silenced().forEach(linter::silence);
        Optional.ofNullable(kubeVersion).ifPresent(linter::kubeVersion);
        LintReport report = linter.build().lint(List.of(entry.folder())).get(0);
        report.findings().forEach(this::show);
        if (report.failsAt(strict ? Finding.Severity.WARNING : Finding.Severity.ERROR)) {
            throw new GoalFailure(
                    entry.folder() + " fails lint: " + report.refusal().orElse("see the findings above"));
        }
        getLog().info("Linted " + entry.folder());
    }

    private void show(Finding finding) {
        String text = finding.path() + ": " + finding.message();
        String placed = text + Failures.where(finding.explanation(), finding.location());
        switch (finding.severity()) {
            case INFO -> getLog().info(text);
            case WARNING -> getLog().warn(placed);
            case ERROR -> getLog().error(placed);
        }
    }
}
