package dev.pintle.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How the suites of one chart ended.
 *
 * @param error why they could not be run, such as a suite that does not parse
 * @param coverage if it was asked for
 */
public record ChartResult(
        String name, Path folder, List<SuiteResult> suites, Optional<String> error, Optional<Coverage> coverage) {
    public ChartResult {
        suites = List.copyOf(suites);
    }

    /** A chart with no suite has passed. */
    public boolean passed() {
        return error.isEmpty()
                && suites.stream().noneMatch(suite -> suite.outcome().isFailure());
    }

    /** Errored if its suites could not be run. */
    public TestOutcome outcome() {
        return error.isPresent() ? TestOutcome.ERRORED : passed() ? TestOutcome.PASSED : TestOutcome.FAILED;
    }
}
