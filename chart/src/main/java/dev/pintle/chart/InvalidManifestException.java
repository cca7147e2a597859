package dev.pintle.chart;

import dev.pintle.chart.internal.report.Failure;

/** A template whose output is not valid YAML. The location is that of the text or action that wrote the faulty line. */
public final class InvalidManifestException extends ChartException {
    private final transient Rendering output;

    InvalidManifestException(Failure failure, Rendering output) {
        super(failure);
        this.output = output;
    }

    /** What the templates wrote, with one manifest for each whole file. */
    public Rendering output() {
        return output;
    }
}
