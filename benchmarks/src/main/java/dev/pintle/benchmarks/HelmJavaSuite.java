package dev.pintle.benchmarks;

import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The warm library beside helm-java, for the first case of each chart that helm-java renders offline. */
final class HelmJavaSuite implements Suite {
    private static final int TARGET = 3;

    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            current-context: none
            clusters: [{name: none, cluster: {server: "SERVER"}}]
            contexts: [{name: none, context: {cluster: none}}]
            """;

    /** How many times faster Pintle is. */
    private record Gain(Case subject, double helmJavaSeconds, double loadedOnce, double loadedEachTime) {}

    @Override
    public void run(Bench bench) {
        List<Case> charts = List.copyOf(bench.cases().stream()
                .collect(Collectors.toMap(Case::chart, each -> each, (first, later) -> first, LinkedHashMap::new))
                .values());
        Jmh.warmUp(charts);
        List<Gain> all;
        try (WebServer cluster = new WebServer()) {
            // Given no server, helm-java's lookup would try the default address.
            Files.writeString(
                    Path.of(System.getProperty("pintle.kubeconfig")), KUBECONFIG.replace("SERVER", cluster.url()));
            all = charts.stream()
                    .filter(each -> rendersOffline(each, cluster))
                    .map(HelmJavaSuite::measure)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Table table = bench.table(
                "The warm library beside helm-java, which renders " + all.size() + " of " + charts.size()
                        + " charts offline",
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

    private static boolean rendersOffline(Case subject, WebServer cluster) {
        int visits = cluster.visits().size();
        return HelmJavaBenchmark.renders(subject) && cluster.visits().size() == visits;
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
