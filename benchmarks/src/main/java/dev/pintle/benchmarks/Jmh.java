package dev.pintle.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * How long JMH runs a benchmark. It does not fork: a fork for each of hundreds of cases would never get warm, and one JVM
 * that has seen every chart is what a server has.
 */
record Jmh(int warmUps, int iterations, Duration each, int threads) {
    /** For one case, in a JVM that is warm already. */
    static final Jmh BRIEF = new Jmh(1, 3, Duration.ofMillis(40), 1);

    Jmh onThreads(int count) {
        return new Jmh(warmUps, iterations, each, count);
    }

    /** The median iteration's seconds for one call. */
    double seconds(Class<?> benchmark, String method, List<Case> subject) {
        try {
            return new Runner(new OptionsBuilder()
                            .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
                            .param("subject", subject.stream().map(Case::encode).collect(Collectors.joining("\n")))
                            .mode(Mode.AverageTime)
                            .timeUnit(TimeUnit.SECONDS)
                            .forks(0)
                            .threads(threads)
                            .warmupIterations(warmUps)
                            .warmupTime(TimeValue.milliseconds(each.toMillis()))
                            .measurementIterations(iterations)
                            .measurementTime(TimeValue.milliseconds(each.toMillis()))
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gives the compiler time to finish with the code that these cases run. */
    static void warmUp(List<Case> cases) {
        Jmh patient = new Jmh(0, 2, Duration.ofSeconds(10), 1);
        patient.seconds(MixBenchmark.class, "loadedEachTime", cases);
        patient.seconds(MixBenchmark.class, "loadedOnce", cases);
    }
}
