package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.hook.ReleaseTester;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A request to run a release's test hooks. Immutable: each method returns a changed copy. */
public final class TestRun {
    /** How the tests went. */
    public static final class Result {
        private final ReleaseTester.Result result;

        Result(ReleaseTester.Result result) {
            this.result = result;
        }

        /** The tested revision, whose hooks tell when each test ran, and how it ended. */
        public Release release() {
            return new Release(result.revision());
        }

        /** Why the run stopped; empty if all tests passed. */
        public Optional<String> failure() {
            return result.failure();
        }

        /** The logs of the test pods, in the order of the run, if they were asked for. */
        public List<ContainerLog> logs() {
            return result.logs().stream().map(ContainerLog::of).toList();
        }
    }

    final OperationWiring.Call call;
    final Predicate<String> selects;
    final Duration timeout;
    final boolean fetchesLogs;

    private TestRun(OperationWiring.Call call, Predicate<String> selects, Duration timeout, boolean fetchesLogs) {
        this.call = call;
        this.selects = requireNonNull(selects);
        this.timeout = requireNonNull(timeout);
        this.fetchesLogs = fetchesLogs;
    }

    /** Runs the tests of the release of that name. */
    public static TestRun of(String name) {
        return new TestRun(
                OperationWiring.Call.about(requireNonNull(name)), test -> true, Change.DEFAULT_TIMEOUT, false);
    }

    /** Runs only the tests whose names pass. */
    public TestRun only(Predicate<String> names) {
        return new TestRun(call, names, timeout, fetchesLogs);
    }

    /** How long each test may take. Five minutes by default. */
    public TestRun timeout(Duration time) {
        return new TestRun(call, selects, time, fetchesLogs);
    }

    /** How long all tests together may take. Then the run throws with the kind {@code TIMEOUT}. */
    public TestRun deadline(Duration time) {
        return new TestRun(
                new OperationWiring.Call(call.release(), call.listener(), Optional.of(time)),
                selects,
                timeout,
                fetchesLogs);
    }

    /** As {@link Change#onEvent}. */
    public TestRun onEvent(Consumer<? super ReleaseEvent> listener) {
        return new TestRun(
                new OperationWiring.Call(call.release(), requireNonNull(listener), call.deadline()),
                selects,
                timeout,
                fetchesLogs);
    }

    /** Whether the pods' logs are read, which happens before a delete policy removes the pods. */
    public TestRun logs(boolean fetch) {
        return new TestRun(call, selects, timeout, fetch);
    }
}
