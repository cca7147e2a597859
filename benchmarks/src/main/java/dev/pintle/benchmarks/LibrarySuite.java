package dev.pintle.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The warm library beside a Helm process, for every case. */
final class LibrarySuite implements Suite {
    /** Making keys takes a random time, so a case that looks close gets more runs, on both sides. */
    private static final double CLOSE = 2;

    private static final Jmh THOROUGH = new Jmh(1, 21, Duration.ofMillis(40), 1);

    /** Seconds for one case. */
    private record Times(Case subject, double helm, double loadedOnce, double loadedEachTime) {}

    @Override
    public void run(Bench bench) {
        Jmh.warmUp(bench.cases());
        List<Times> all =
                bench.cases().stream().map(each -> measure(bench.helm(), each)).toList();
        Table summary = bench.table(
                "The warm library beside a Helm process: " + all.size() + " cases",
                "Work",
                "Helm, median",
                "Pintle, median",
                "Times faster, geometric mean",
                "Worst case",
                "Target");
        summarize(summary, "Chart loaded once", all, Times::loadedOnce, 10);
        summarize(summary, "Chart loaded on each call", all, Times::loadedEachTime, 4);
        Table slowest =
                bench.table("The cases that take Pintle longest", "Case", "Helm", "Loaded once", "Loaded on each call");
        all.stream()
                .sorted(Comparator.comparingDouble(Times::loadedEachTime).reversed())
                .limit(5)
                .forEach(times -> slowest.row(
                        times.subject().name(),
                        Table.time(times.helm()),
                        Table.time(times.loadedOnce()),
                        Table.time(times.loadedEachTime())));
    }

    private static Times measure(Tool helm, Case subject) {
        Times first = measure(helm, subject, Jmh.BRIEF);
        return first.helm() > CLOSE * Math.max(first.loadedOnce(), first.loadedEachTime())
                ? first
                : measure(helm, subject, THOROUGH);
    }

    private static Times measure(Tool helm, Case subject, Jmh jmh) {
        List<Usage> runs;
        try (Scratch home = new Scratch()) {
            Program.Call call = Program.Call.in(home.path(), subject.templateArguments());
            runs = Stream.generate(() -> helm.measure(call))
                    .limit(jmh.iterations())
                    .toList();
        }
        List<String> outputs = runs.stream().map(Usage::output).distinct().toList();
        // A chart that makes up passwords differs from itself.
        if (outputs.size() == 1
                && !outputs.contains(new String(subject.render(Chart.load(subject.chart())), ISO_8859_1))) {
            throw new IllegalStateException(subject.name() + " does not render as under Helm");
        }
        return new Times(
                subject,
                Usage.median(runs).seconds(),
                jmh.seconds(RenderBenchmark.class, "loadedOnce", List.of(subject)),
                jmh.seconds(RenderBenchmark.class, "loadedEachTime", List.of(subject)));
    }

    private static void summarize(
            Table table, String work, List<Times> all, ToDoubleFunction<Times> pintle, int target) {
        ToDoubleFunction<Times> gain = times -> times.helm() / pintle.applyAsDouble(times);
        double mean = Statistics.geometricMean(all.stream().mapToDouble(gain));
        Times worst = Collections.min(all, Comparator.comparingDouble(gain));
        table.row(
                work,
                Table.time(Statistics.median(all.stream().mapToDouble(Times::helm))),
                Table.time(Statistics.median(all.stream().mapToDouble(pintle))),
                Table.ratio(mean),
                Table.ratio(gain.applyAsDouble(worst)) + ", " + worst.subject().name(),
                Table.verdict(target + "×, none slower", mean >= target && gain.applyAsDouble(worst) >= 1));
    }
}
