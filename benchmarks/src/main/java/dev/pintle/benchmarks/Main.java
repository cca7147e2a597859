package dev.pintle.benchmarks;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.opentest4j.TestAbortedException;

/** What {@code tools/benchmark} runs. */
public final class Main {
    private static final List<Map.Entry<String, Suite>> SUITES = List.of(
            Map.entry("cold", new ColdSuite()),
            Map.entry("daemon", new DaemonSuite()),
            Map.entry("unittest", new UnittestSuite()),
            Map.entry("index", new IndexSuite()),
            Map.entry("wasm", new WasmSuite()),
            Map.entry("cluster", new ClusterSuite()),
            Map.entry("library", new LibrarySuite()),
            Map.entry("threads", new ThreadsSuite()),
            Map.entry("growth", new GrowthSuite()),
            Map.entry("heap", new HeapSuite()),
            // Last, since its native library keeps threads of its own.
            Map.entry("helm-java", new HelmJavaSuite()));

    private Main() {}

    public static void main(String[] arguments) {
        Programs.exitWith(out -> {
            try (Scratch caches = Scratch.onDisk()) {
                Options options = Options.parse(List.of(arguments));
                List<Suite> suites = chosen(options.suites());
                Bench bench = Bench.prepare(options, caches.path(), out);
                suites.forEach(suite -> suite.run(bench));
                return 0;
            } catch (IllegalArgumentException | IllegalStateException | TestAbortedException | IOException e) {
                out.println("benchmark: " + e.getMessage());
                return 1;
            }
        });
    }

    private static List<Suite> chosen(List<String> wanted) {
        List<String> names = SUITES.stream().map(Map.Entry::getKey).toList();
        if (!names.containsAll(wanted)) {
            throw new IllegalArgumentException("the suites are " + String.join(", ", names));
        }
        return SUITES.stream()
                .filter(suite -> wanted.isEmpty() || wanted.contains(suite.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
