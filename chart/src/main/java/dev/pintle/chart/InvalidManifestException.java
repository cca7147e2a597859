package dev.pintle.chart;

import dev.pintle.chart.internal.manifest.InvalidManifest;
import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/** A template whose output is not valid YAML. The location is that of the text or action that wrote the faulty line. */
public final class InvalidManifestException extends ChartException {
    private final transient Rendering output;

    InvalidManifestException(InvalidManifest failure, @Nullable Position inTemplate, Rendering output) {
        super(failure.getMessage(), inTemplate, failure.getCause());
        this.output = output;
    }

    /** What the templates wrote, with one manifest for each whole file. */
    public Rendering output() {
        return output;
    }
}
