package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.Failure;
import org.jspecify.annotations.Nullable;

/** A template that failed while it ran, in the parts that a unit test compares. */
public final class TemplateRunFailure extends Failure {
    private final Failure explained;
    private final String file;
    private final String problem;

    TemplateRunFailure(Failure explained, String file, String problem) {
        super(explained.getMessage(), explained.position(), explained.getCause());
        this.explained = explained;
        this.file = file;
        this.problem = problem;
    }

    @Override
    public @Nullable Diagnosis diagnosis() {
        return explained.diagnosis();
    }

    /** The file that Helm's message names first. */
    public String file() {
        return file;
    }

    /** What Helm 3 says after that file and its line. For {@code fail} and {@code required}, it is the chart's own message. */
    public String problem() {
        return problem;
    }
}
