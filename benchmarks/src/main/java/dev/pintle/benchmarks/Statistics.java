package dev.pintle.benchmarks;

import java.util.stream.DoubleStream;

/** The averages that the suites report. */
final class Statistics {
    private Statistics() {}

    static double median(DoubleStream numbers) {
        double[] sorted = numbers.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double geometricMean(DoubleStream numbers) {
        return Math.exp(numbers.map(Math::log).average().orElseThrow());
    }
}
