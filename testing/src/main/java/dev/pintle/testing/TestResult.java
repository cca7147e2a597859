package dev.pintle.testing;

import dev.pintle.chart.Location;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How one test ended.
 *
 * @param location in its suite
 * @param message why it was skipped or has errored, or else empty
 */
public record TestResult(
        String name,
        Location location,
        TestOutcome outcome,
        String message,
        List<AssertionFailure> failures,
        Duration time) {
    public TestResult {
        failures = List.copyOf(failures);
    }

    /** What to show of a test that has not passed. */
    public String details() {
        return switch (outcome) {
            case PASSED, SKIPPED -> message;
            case ERRORED -> "At:\t" + location.withoutColumn() + "\nError: " + message;
            case FAILED -> failures.stream().map(AssertionFailure::toString).collect(Collectors.joining("\n\n"));
        };
    }
}
