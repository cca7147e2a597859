package dev.pintle.benchmarks;

import dev.pintle.chart.Chart;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One case through the library, from its values file to the bytes that {@code template} prints. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class RenderBenchmark {
    @Param("")
    public String subject;

    private Case rendered;
    private Chart chart;

    @Setup
    public void load() {
        rendered = Case.decode(subject);
        chart = Chart.load(rendered.chart());
    }

    @Benchmark
    public byte[] loadedOnce() {
        return rendered.render(chart);
    }

    @Benchmark
    public byte[] loadedEachTime() {
        return rendered.render(Chart.load(rendered.chart()));
    }
}
