package dev.pintle.junit;

import dev.pintle.testing.AssertionFailure;
import dev.pintle.testing.ChartResult;
import dev.pintle.testing.SuiteResult;
import dev.pintle.testing.TestOutcome;
import dev.pintle.testing.TestResult;
import dev.pintle.testing.UnitTests;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * Shows each test of a chart's suites as a JUnit test, inside a container for its suite. Return the stream from a method that has
 * {@code @TestFactory}. All tests run before that method returns, side by side.
 */
public final class ChartTests {
    private ChartTests() {}

    /** The suites in {@code tests/*_test.yaml} of a chart folder. Post-renderers get no variables, and a schema fetches nothing. */
    public static Stream<DynamicNode> of(Path chart) {
        return of(chart, UnitTests.builder().build());
    }

    /**
     * The suites that the options find.
     *
     * @throws AssertionFailedError if the chart or a suite cannot be read, or if there is no suite
     */
    public static Stream<DynamicNode> of(Path chart, UnitTests options) {
        ChartResult result = options.run(chart).charts().get(0);
        if (result.error().isPresent()) {
            throw new AssertionFailedError(result.error().get());
        } else if (result.suites().isEmpty()) {
            throw new AssertionFailedError("no suite was found in " + chart + ": no file matches "
                    + String.join(" or ", options.suitePatterns()));
        }
        return result.suites().stream()
                .map(suite -> containerOf(
                        suite, options.workingFolder().resolve(suite.file()).toUri()));
    }

    private static DynamicNode containerOf(SuiteResult suite, URI file) {
        return DynamicContainer.dynamicContainer(
                suite.name().isBlank() ? suite.file().toString() : suite.name(),
                suite.tests().stream()
                        .map(test -> DynamicTest.dynamicTest(
                                test.name().isBlank() ? test.location().withoutColumn() : test.name(),
                                URI.create(file + "?line=" + test.location().line()),
                                () -> report(test))));
    }

    private static void report(TestResult test) {
        if (test.outcome() == TestOutcome.SKIPPED) {
            throw new TestAbortedException(test.message());
        } else if (test.failures().size() == 1 && !test.failures().get(0).diff().isEmpty()) {
            // With the two values, an IDE shows them side by side.
            AssertionFailure only = test.failures().get(0);
            throw new AssertionFailedError(test.name() + "\n" + test.details(), only.expected(), only.actual());
        } else if (test.outcome().isFailure()) {
            throw new AssertionFailedError(test.name() + "\n" + test.details());
        }
    }
}
