package dev.pintle.benchmarks;

import java.time.Duration;
import java.util.List;

/** What a second thread adds, when both render the same loaded charts. */
final class ThreadsSuite implements Suite {
    private static final double TARGET = 1.7;
    private static final Jmh STEADY = new Jmh(2, 7, Duration.ofSeconds(2), 1);

    @Override
    public void run(Bench bench) {
        Jmh.warmUp(bench.cases());
        double one = rendersPerSecond(bench.cases(), 1);
        double two = rendersPerSecond(bench.cases(), 2);
        bench.table("Renders a second, of all cases in turn", "One thread", "Two threads", "Ratio", "Target")
                .row(
                        String.valueOf(Math.round(one)),
                        String.valueOf(Math.round(two)),
                        Table.ratio(two / one),
                        Table.verdict(TARGET + "×", two / one >= TARGET));
    }

    private static double rendersPerSecond(List<Case> cases, int threads) {
        return threads * cases.size() / STEADY.onThreads(threads).seconds(MixBenchmark.class, "loadedOnce", cases);
    }
}
