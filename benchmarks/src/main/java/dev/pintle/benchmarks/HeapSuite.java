package dev.pintle.benchmarks;

import dev.pintle.chart.Chart;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.testbed.Scratch;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** The live heap over 100,000 renders of one chart, each with texts that no cache has seen. */
final class HeapSuite implements Suite {
    private static final int STEPS = 5;
    private static final int RENDERS_IN_A_STEP = 20_000;
    private static final int RENDERS_IN_A_SAMPLE = 500;

    private static final String TEMPLATE = """
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: {{ tpl .Values.name . }}
            data:
              matches: {{ regexMatch .Values.pattern .Release.Name | quote }}
              supported: {{ semverCompare .Values.range "1.2.3" | quote }}
              count: {{ printf .Values.format 1 | quote }}
              {{- toYaml .Values.settings | nindent 2 }}
            """;

    @Override
    public void run(Bench bench) {
        Chart chart = load();
        try {
            measure(bench, chart);
        } finally {
            // Otherwise the last sample could miss the chart's caches.
            Reference.reachabilityFence(chart);
        }
    }

    private static void measure(Bench bench, Chart chart) {
        Table table =
                bench.table("The live heap, above what it was before the first render", "Renders", "Least", "Most");
        long before = liveBytes();
        for (int done = 0; done < STEPS * RENDERS_IN_A_STEP; done += RENDERS_IN_A_STEP) {
            LongSummaryStatistics live = new LongSummaryStatistics();
            for (int number = done + 1; number <= done + RENDERS_IN_A_STEP; number++) {
                render(chart, number);
                if (number % RENDERS_IN_A_SAMPLE == 0) {
                    live.accept(liveBytes() - before);
                }
            }
            table.row(
                    done + " to " + (done + RENDERS_IN_A_STEP),
                    Table.memory((double) live.getMin()),
                    Table.memory((double) live.getMax()));
        }
    }

    private static Chart load() {
        try (Scratch folder = new Scratch()) {
            folder.write("Chart.yaml", "apiVersion: v2\nname: steady\nversion: 1.0.0\n");
            folder.write(
                    "values.schema.json",
                    "{\"properties\": {\"settings\": {\"additionalProperties\": {\"type\": \"string\"}}}}");
            folder.write("templates/map.yaml", TEMPLATE);
            return Chart.load(folder.path());
        }
    }

    private static void render(Chart chart, int number) {
        Values values = Values.builder()
                .map(Map.of(
                        "name", "{{ .Release.Name }}-" + number,
                        "pattern", "^shop-[a-z]+" + number + "$",
                        "range", ">=1." + number,
                        "format", "%d of " + number,
                        "settings", Map.of("key" + number, "value " + number)))
                .build();
        chart.render(RenderRequest.builder()
                .releaseName("shop-" + number)
                .values(values)
                .build());
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
