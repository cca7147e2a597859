package dev.pintle.benchmarks;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The warm library beside helm-java, for the first case of each chart that helm-java renders. */
final class HelmJavaSuite implements Suite {
    private static final int TARGET = 3;

    /** How many times faster Pintle is. */
    private record Gain(Case subject, double helmJavaSeconds, double loadedOnce, double loadedEachTime) {}

    @Override
    public void run(Bench bench) {
        List<Case> charts = List.copyOf(bench.cases().stream()
                .collect(Collectors.toMap(Case::chart, each -> each, (first, later) -> first, LinkedHashMap::new))
                .values());
        Jmh.warmUp(charts);
        List<Gain> all = charts.stream()
                .filter(HelmJavaBenchmark::renders)
                .map(HelmJavaSuite::measure)
                .toList();
        Table table = bench.table(
                "The warm library beside helm-java, which renders " + all.size() + " of " + charts.size() + " charts",
                "Work",
                "helm-java, median",
                "Times faster, geometric mean",
                "Worst case",
                "Target");
        if (!all.isEmpty()) {
            summarize(table, "Chart loaded once", all, Gain::loadedOnce);
            summarize(table, "Chart loaded on each call", all, Gain::loadedEachTime);
        }
    }

    private static Gain measure(Case each) {
        List<Case> subject = List.of(each);
        double helmJava = Jmh.BRIEF.seconds(HelmJavaBenchmark.class, "template", subject);
        return new Gain(
                each,
                helmJava,
                helmJava / Jmh.BRIEF.seconds(RenderBenchmark.class, "loadedOnce", subject),
                helmJava / Jmh.BRIEF.seconds(RenderBenchmark.class, "loadedEachTime", subject));
    }

    private static void summarize(Table table, String work, List<Gain> all, ToDoubleFunction<Gain> gain) {
        double mean = Statistics.geometricMean(all.stream().mapToDouble(gain));
        Gain worst = Collections.min(all, Comparator.comparingDouble(gain));
        table.row(
                work,
                Table.time(Statistics.median(all.stream().mapToDouble(Gain::helmJavaSeconds))),
                Table.ratio(mean),
                Table.ratio(gain.applyAsDouble(worst)) + ", " + worst.subject().name(),
                Table.verdict(TARGET + "×", mean >= TARGET));
    }
}
