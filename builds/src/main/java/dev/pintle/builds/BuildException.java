package dev.pintle.builds;

import dev.pintle.chart.PintleException;

/** A step of a build has failed. The message is all that a user needs, so it has no cause. */
public final class BuildException extends PintleException {
    public BuildException(String message) {
        super(message, null);
    }
}
