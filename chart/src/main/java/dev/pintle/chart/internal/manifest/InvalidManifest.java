package dev.pintle.chart.internal.manifest;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.Position;

/** A template whose output is not a YAML map. The position is in that output, not in the template. */
public final class InvalidManifest extends Failure {
    private final Position inOutput;

    InvalidManifest(Position inOutput, RuntimeException cause) {
        this("YAML parse error on " + inOutput.file() + ": " + cause.getMessage(), inOutput, cause);
    }

    public InvalidManifest(String message, Position inOutput, RuntimeException cause) {
        super(message, null, cause);
        this.inOutput = inOutput;
    }

    public Position inOutput() {
        return inOutput;
    }
}
