package dev.pintle.testing;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.testing.internal.run.AssertionJudge;
import dev.pintle.testing.internal.run.TestOutput;
import dev.pintle.testing.internal.run.TestRenderer;
import dev.pintle.testing.internal.snapshot.SnapshotFile;
import dev.pintle.testing.internal.snapshot.TestSnapshots;
import dev.pintle.testing.internal.suite.Suite;
import dev.pintle.testing.internal.suite.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Runs tests on a pool of threads, and gathers them into their suites in order. It keeps the snapshot files. */
final class SuiteRunner {
    /** What a test leaves for the thread that gathers. The files are kept only for the debug folder. */
    private record Finished(
            TestResult result, TestSnapshots snapshots, boolean hasSecretInSnapshot, Map<String, String> files) {}

    private record Judged(List<AssertionFailure> failures, boolean hasSecretInSnapshot) {}

    private final UnitTests options;
    private final TestRenderer renderer;
    private final FailureWording wording;
    private final Map<Path, SnapshotFile> snapshotFiles = new HashMap<>();
    private final Map<Path, Suite> lastUsers = new HashMap<>();

    SuiteRunner(UnitTests options, TestRenderer renderer, FailureWording wording) {
        this.options = options;
        this.renderer = renderer;
        this.wording = wording;
    }

    void run(List<Suite> suites, Consumer<SuiteResult> onResult) {
        for (Suite suite : suites) {
            lastUsers.put(suite.snapshotFile(), suite);
            snapshotFiles.computeIfAbsent(
                    suite.snapshotFile(),
                    file -> new SnapshotFile(
                            options.workingFolder.resolve(file),
                            GoString.of(file.toString()),
                            options.updatesSnapshots));
        }
        keepDebugFolderFromGit();
        List<Thread> threads = new CopyOnWriteArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(options.threads, work -> {
            Thread thread = Workers.daemon("pintle-test", work);
            threads.add(thread);
            return thread;
        });
        try {
            Deque<Future<Finished>> pending = new ArrayDeque<>();
            suites.forEach(suite -> suite.tests().forEach(test -> pending.add(pool.submit(() -> run(suite, test)))));
            for (Suite suite : suites) {
                SuiteResult result = gather(suite, pending);
                onResult.accept(result);
                if (options.failsFast && result.outcome().isFailure()) {
                    break;
                }
            }
        } finally {
            pool.shutdownNow();
            Workers.stop(threads, Duration.ZERO);
        }
    }

    private SuiteResult gather(Suite suite, Deque<Future<Finished>> pending) {
        SnapshotFile file = snapshotFileOf(suite);
        List<TestResult> tests = new ArrayList<>();
        SuiteResult.Snapshots counts = SuiteResult.Snapshots.NONE;
        boolean isCutShort = false;
        for (int i = 0; i < suite.tests().size() && !isCutShort; i++) {
            Finished test = await(pending.remove());
            tests.add(test.result());
            TestSnapshots taken = test.snapshots();
            String name = suite.tests().get(i).name();
            int written = file.record(name, taken, test.result().outcome() == TestOutcome.PASSED);
            if (file.clashes(name, taken)) {
                warn(
                        test,
                        "an earlier test has the same name and other snapshots, so one of them will fail; rename one");
            }
            if (written > 0 && test.hasSecretInSnapshot()) {
                warn(test, "its snapshot has a secret from a values file; do not commit " + suite.snapshotFile());
            }
            counts = counts.plus(new SuiteResult.Snapshots(taken.total() - taken.failed(), taken.failed(), written, 0));
            test.files().forEach(this::writeForDebugging);
            isCutShort = options.failsFast && test.result().outcome().isFailure();
        }
        if (!isCutShort && suite.equals(lastUsers.get(suite.snapshotFile()))) {
            counts = counts.plus(new SuiteResult.Snapshots(0, 0, 0, file.settleObsolete()));
        }
        file.save();
        return new SuiteResult(GoString.text(suite.name()), suite.file(), tests, counts);
    }

    private void warn(Finished test, String message) {
        options.listener.warned(test.result().location().withoutColumn() + ": " + message);
    }

    private SnapshotFile snapshotFileOf(Suite suite) {
        return requireNonNull(snapshotFiles.get(suite.snapshotFile()));
    }

    /** What the templates render to has secrets in it. */
    private void keepDebugFolderFromGit() {
        if (options.debugFolder != null && !Files.exists(options.workingFolder.resolve(options.debugFolder))) {
            writeForDebugging(".gitignore", "*\n");
        }
    }

    /** A post-renderer chooses the names of its files, so they may not lead out of the folder. */
    private void writeForDebugging(String template, String text) {
        Path file = options.workingFolder
                .resolve(requireNonNull(options.debugFolder))
                .resolve(GoString.text(SlashPaths.clean("/" + template).substring(1)));
        AtomicFiles.writeSecret(file, GoString.bytes(text));
    }

    private static Finished await(Future<Finished> test) {
        try {
            return test.get();
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }

    private Finished run(Suite suite, TestCase test) {
        long start = System.nanoTime();
        TestSnapshots snapshots = snapshotFileOf(suite).forTest(test.name());
        Map<String, String> files = new TreeMap<>();
        Judged judged = new Judged(List.of(), false);
        TestOutcome outcome = TestOutcome.SKIPPED;
        String message = GoString.text(test.skipReason());
        if (message.isEmpty()) {
            try {
                judged = Budget.run(() -> judge(suite, test, snapshots, files));
                outcome = judged.failures().isEmpty() ? TestOutcome.PASSED : TestOutcome.FAILED;
            } catch (Failure | GoError | LimitExceeded e) {
                outcome = TestOutcome.ERRORED;
                message = Budget.run(() -> wording.error(e));
            }
        }
        return new Finished(
                new TestResult(
                        GoString.text(test.name()),
                        wording.locate(test.position()),
                        outcome,
                        message,
                        judged.failures(),
                        Duration.ofNanos(System.nanoTime() - start)),
                snapshots,
                judged.hasSecretInSnapshot(),
                files);
    }

    private Judged judge(Suite suite, TestCase test, TestSnapshots snapshots, Map<String, String> files) {
        TestOutput output = renderer.render(suite, test.setup());
        if (options.debugFolder != null && output instanceof TestOutput.Rendered rendered) {
            files.putAll(rendered.files());
        }
        AssertionJudge judge = new AssertionJudge(suite, test, output, snapshots);
        FailureWording own = options.valuesPatterns.isEmpty() ? wording : wording.knowing(judge.contentsOfSecrets());
        List<AssertionFailure> failures = test.assertions().stream()
                .flatMap(assertion -> judge.judge(assertion).stream().map(fault -> own.failure(assertion, fault)))
                .toList();
        if (!options.updatesSnapshots && snapshots.added().anyMatch(own::hasSecret)) {
            snapshots.discard();
            throw new Failure(
                    "a new snapshot would hold a secret from a values file, so it was not written. Take a narrower path, or update the snapshots to write it all the same");
        }
        return new Judged(failures, snapshots.taken().stream().anyMatch(own::hasSecret));
    }
}
