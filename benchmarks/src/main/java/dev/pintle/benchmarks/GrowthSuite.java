package dev.pintle.benchmarks;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.time.Duration;
import java.util.List;

/** Charts of the usual size and of ten times that. Linear growth is ten times the cost, or less. */
final class GrowthSuite implements Suite {
    private static final int FACTOR = 10;
    private static final Jmh WARM = new Jmh(3, 5, Duration.ofMillis(600), 1);

    /** Cold commands, and the warm library's seconds to load and render. */
    private record Cost(Usage helm, Usage pintle, double library) {}

    @Override
    public void run(Bench bench) {
        Table table = bench.table("Growth", "Chart", "Helm", bench.pintle().name(), "Warm library, loading too");
        for (GrownChart chart : GrownChart.values()) {
            // The larger goes first, so that the library is as warm for the smaller.
            Cost large = measure(bench, chart, chart.usualSize * FACTOR);
            Cost usual = measure(bench, chart, chart.usualSize);
            print(table, chart.usualSize + " " + chart.unit, usual);
            print(table, chart.usualSize * FACTOR + " " + chart.unit, large);
            table.row(
                    "Growth",
                    large.helm().relativeTo(usual.helm()),
                    large.pintle().relativeTo(usual.pintle()),
                    Table.ratio(large.library() / usual.library()));
        }
    }

    private static Cost measure(Bench bench, GrownChart chart, int size) {
        try (Scratch folder = Scratch.onDisk();
                Scratch home = new Scratch()) {
            Case subject = chart.in(folder, size);
            Program.Call call = Program.Call.in(home.path(), subject.templateArguments());
            Usage helm = bench.helm().measure(call);
            Usage pintle = Usage.inTurns(3, List.of(() -> bench.pintle().measure(call)))
                    .get(0);
            if (!pintle.output().equals(helm.output())) {
                throw new IllegalStateException(size + " " + chart.unit + " do not render as under Helm");
            }
            return new Cost(helm, pintle, WARM.seconds(RenderBenchmark.class, "loadedEachTime", List.of(subject)));
        }
    }

    private static void print(Table table, String chart, Cost cost) {
        table.row(chart, cost.helm().toString(), cost.pintle().toString(), Table.time(cost.library()));
    }
}
