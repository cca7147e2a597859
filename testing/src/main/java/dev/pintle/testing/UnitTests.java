package dev.pintle.testing;

import dev.pintle.chart.SchemaFetcher;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.testing.internal.run.FileStamps;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the helm-unittest suites of charts, with no cluster. Immutable and thread-safe. A suite is a program, since it can name a
 * post-renderer to run.
 */
public final class UnitTests {
    private static final Duration WATCH_PAUSE = Duration.ofMillis(250);

    final Path workingFolder;
    final Map<String, String> environment;
    final List<String> suitePatterns;
    final List<String> valuesPatterns;
    final String chartTestsPath;
    final boolean updatesSnapshots;
    final boolean isStrict;
    final boolean failsFast;
    final boolean includesSubcharts;
    final boolean validatesSchema;
    final boolean measuresCoverage;
    final int threads;
    final @Nullable Path debugFolder;
    final SchemaFetcher schemaFetcher;
    final Clock clock;
    final Listener listener;

    private UnitTests(Builder builder) {
        this.workingFolder = builder.workingFolder;
        this.environment = builder.environment;
        this.suitePatterns =
                builder.suitePatterns.isEmpty() ? List.of("tests/*_test.yaml") : List.copyOf(builder.suitePatterns);
        this.valuesPatterns = List.copyOf(builder.valuesPatterns);
        this.chartTestsPath = builder.chartTestsPath;
        this.updatesSnapshots = builder.updatesSnapshots;
        this.isStrict = builder.isStrict;
        this.failsFast = builder.failsFast;
        this.includesSubcharts = builder.includesSubcharts;
        this.validatesSchema = builder.validatesSchema;
        this.measuresCoverage = builder.measuresCoverage;
        this.threads = builder.threads;
        this.debugFolder = builder.debugFolder;
        this.schemaFetcher = builder.schemaFetcher;
        this.clock = builder.clock;
        this.listener = builder.listener;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** What the paths in a report start from. */
    public Path workingFolder() {
        return workingFolder;
    }

    /** Where suites are sought, from each chart's folder. */
    public List<String> suitePatterns() {
        return suitePatterns;
    }

    /** Runs the suites of chart folders. What goes wrong with a chart, a suite or a test is in the report, and is not thrown. */
    public UnitTestReport run(Path... charts) {
        return run(List.of(charts));
    }

    /** As {@link #run(Path...)}. */
    public UnitTestReport run(List<Path> charts) {
        return run(charts, file -> {});
    }

    private UnitTestReport run(List<Path> charts, Consumer<Path> onInput) {
        long start = System.nanoTime();
        List<ChartResult> results = new ArrayList<>();
        for (Path chart : charts) {
            ChartResult result = new ChartTestRun(this, chart, onInput).run();
            results.add(result);
            listener.chartFinished(result);
            if (failsFast && !result.passed()) {
                break;
            }
        }
        return new UnitTestReport(
                results, clock.instant().atZone(clock.getZone()), Duration.ofNanos(System.nanoTime() - start));
    }

    /**
     * Runs the suites now, and again whenever a file of the charts, a suite or a values file changes.
     *
     * @throws CancellationException when the thread is interrupted, which is the only way in which it ends
     */
    public void watch(List<Path> charts, Consumer<UnitTestReport> onReport) {
        Set<Path> inputs = new HashSet<>();
        charts.forEach(chart ->
                inputs.add(workingFolder.resolve(chart).toAbsolutePath().normalize()));
        while (true) {
            Set<Path> known = Set.copyOf(inputs);
            FileStamps before = FileStamps.of(known);
            onReport.accept(run(
                    charts,
                    file -> inputs.add(
                            workingFolder.resolve(file).toAbsolutePath().normalize())));
            FileStamps after = FileStamps.of(inputs);
            boolean hasChangedDuringRun = before.hasSourceChangedIn(FileStamps.of(known));
            while (!hasChangedDuringRun && after.equals(FileStamps.of(inputs))) {
                Interruption.sleep(WATCH_PAUSE);
            }
            // An editor may save in several steps.
            Interruption.sleep(WATCH_PAUSE.dividedBy(5));
        }
    }

    /** Hears of a run as it goes, in the order of the report, and on one thread at a time. */
    public interface Listener {
        /** The chart has been loaded, and its suites have been read. */
        default void chartStarted(String name, Path folder) {}

        default void suiteFinished(SuiteResult suite) {}

        /** This comes even for a chart that could not start. */
        default void chartFinished(ChartResult chart) {}

        default void warned(String message) {}
    }

    /** The options of {@code pintle unittest}. */
    public static final class Builder {
        private final List<String> suitePatterns = new ArrayList<>();
        private final List<String> valuesPatterns = new ArrayList<>();
        private Path workingFolder = Path.of("");
        private Map<String, String> environment = Map.of();
        private String chartTestsPath = "";
        private boolean updatesSnapshots;
        private boolean isStrict;
        private boolean failsFast;
        private boolean includesSubcharts = true;
        private boolean validatesSchema = true;
        private boolean measuresCoverage;
        private int threads = Runtime.getRuntime().availableProcessors();
        private @Nullable Path debugFolder;
        private SchemaFetcher schemaFetcher = SchemaFetcher.NONE;
        private Clock clock = LocalClock.INSTANCE;
        private Listener listener = new Listener() {};

        private Builder() {}

        /** Adds a pattern of suite files, from the chart's folder, in which {@code **} is any number of folders. Without any, it is {@code tests/*_test.yaml}. */
        public Builder files(String pattern) {
            suitePatterns.add(pattern);
            return this;
        }

        /** Adds a values file, or a pattern of them, for every test. The secrets in these are masked in all results. */
        public Builder values(String pattern) {
            valuesPatterns.add(pattern);
            return this;
        }

        /** What relative paths start from, and where post-renderers run. */
        public Builder workingFolder(Path folder) {
            this.workingFolder = folder;
            return this;
        }

        /** The variables of post-renderers, whose {@code PATH} finds them. There are none unless they are given. */
        public Builder environment(Map<String, String> variables) {
            this.environment = Map.copyOf(variables);
            return this;
        }

        /** A folder in the chart with another chart, whose templates render to more suites. */
        public Builder chartTestsPath(String folder) {
            this.chartTestsPath = folder;
            return this;
        }

        /** Whether to replace the snapshots that differ, and remove those that no test has. */
        public Builder updateSnapshots(boolean updates) {
            this.updatesSnapshots = updates;
            return this;
        }

        /** Whether an unknown field of a suite, a test or an assertion is an error. */
        public Builder strict(boolean isOn) {
            this.isStrict = isOn;
            return this;
        }

        /** Whether to stop at the first test that fails. */
        public Builder failFast(boolean isOn) {
            this.failsFast = isOn;
            return this;
        }

        /** Whether to run the suites of the subcharts that are enabled and unpacked, as it does unless told otherwise. */
        public Builder subcharts(boolean includes) {
            this.includesSubcharts = includes;
            return this;
        }

        /** Whether values have to meet {@code values.schema.json}, as they do unless told otherwise. */
        public Builder validateSchema(boolean validates) {
            this.validatesSchema = validates;
            return this;
        }

        /** Gets what a schema refers to and the chart does not have. */
        public Builder schemaFetcher(SchemaFetcher fetcher) {
            this.schemaFetcher = fetcher;
            return this;
        }

        /** Whether to measure the {@link Coverage}. */
        public Builder coverage(boolean measures) {
            this.measuresCoverage = measures;
            return this;
        }

        /** How many tests run at once: one for each processor, unless told otherwise. */
        public Builder threads(int count) {
            if (count < 1) {
                throw new IllegalArgumentException("there must be at least one thread");
            }
            this.threads = count;
            return this;
        }

        /** Where to write what the templates render to. Of a template that several tests render, the last one's output stays. */
        public Builder debugFolder(Path folder) {
            this.debugFolder = folder;
            return this;
        }

        /** What {@code now} gives. */
        public Builder clock(Clock newClock) {
            this.clock = newClock;
            return this;
        }

        public Builder listener(Listener newListener) {
            this.listener = newListener;
            return this;
        }

        public UnitTests build() {
            return new UnitTests(this);
        }
    }
}
