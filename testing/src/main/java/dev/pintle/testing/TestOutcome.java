package dev.pintle.testing;

/** How a test or a suite ended. */
public enum TestOutcome {
    PASSED,
    /** An assertion does not hold. */
    FAILED,
    /** The assertions could not be tried, as when the chart does not render. */
    ERRORED,
    SKIPPED;

    public boolean isFailure() {
        return this == FAILED || this == ERRORED;
    }
}
