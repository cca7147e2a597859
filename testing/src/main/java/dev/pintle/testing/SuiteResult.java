package dev.pintle.testing;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** How the tests of one suite ended, in the order of its file. */
public record SuiteResult(String name, Path file, List<TestResult> tests, Snapshots snapshots) {
    /**
     * Counts of snapshots.
     *
     * @param written those that were new, or were updated. They have passed too
     * @param obsolete those in the file that no test has. An update has removed them
     */
    public record Snapshots(int passed, int failed, int written, int obsolete) {
        static final Snapshots NONE = new Snapshots(0, 0, 0, 0);

        Snapshots plus(Snapshots other) {
            return new Snapshots(
                    passed + other.passed, failed + other.failed, written + other.written, obsolete + other.obsolete);
        }
    }

    public SuiteResult {
        tests = List.copyOf(tests);
    }

    /** Failed if any test has failed or errored, and skipped if all were. */
    public TestOutcome outcome() {
        if (tests.stream().anyMatch(test -> test.outcome().isFailure())) {
            return TestOutcome.FAILED;
        }
        return count(TestOutcome.SKIPPED) == tests.size() ? TestOutcome.SKIPPED : TestOutcome.PASSED;
    }

    public long count(TestOutcome outcome) {
        return tests.stream().filter(test -> test.outcome() == outcome).count();
    }

    /** The sum of its tests' times, though they run side by side. */
    public Duration time() {
        return tests.stream().map(TestResult::time).reduce(Duration.ZERO, Duration::plus);
    }
}
