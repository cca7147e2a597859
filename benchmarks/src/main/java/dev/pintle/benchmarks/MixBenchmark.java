package dev.pintle.benchmarks;

import dev.pintle.chart.Chart;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** All cases in a row, with the loaded charts shared between the threads. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class MixBenchmark {
    @Param("")
    public String subject;

    private final Map<Path, Chart> charts = new ConcurrentHashMap<>();
    private List<Case> cases;

    @Setup
    public void load() {
        cases = subject.lines().map(Case::decode).toList();
    }

    @Benchmark
    public void loadedOnce(Blackhole sink) {
        cases.forEach(each -> sink.consume(each.render(charts.computeIfAbsent(each.chart(), Chart::load))));
    }

    @Benchmark
    public void loadedEachTime(Blackhole sink) {
        cases.forEach(each -> sink.consume(each.render(Chart.load(each.chart()))));
    }
}
