package dev.pintle.benchmarks;

import dev.pintle.benchmarks.CommandTable.Target;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code unittest} from a cold start, beside one {@code helm template} process for each of its tests. */
final class UnittestSuite implements Suite {
    private static final Target TARGET = Target.time(0.05).andBytes(512e6);
    private static final Pattern TOTAL = Pattern.compile("(?m)^Tests:.* (\\d+) total");

    @Override
    public void run(Bench bench) {
        if (bench.suiteFiles().isEmpty()) {
            bench.out().println("The suite unittest is left out, since no --tests names a chart's tests.");
            return;
        }
        CommandTable table = new CommandTable(bench, "Unit tests, beside a Helm process for each test");
        try (Scratch home = new Scratch()) {
            for (Options.SuiteFiles files : bench.suiteFiles()) {
                String chart = files.chart().toString();
                // Helm would fetch what a schema refers to on each run. Pintle checks the schema, so this favours Helm.
                Program.Call render =
                        Program.Call.in(home.path(), List.of("template", chart, "--skip-schema-validation"));
                Program.Call test = Program.Call.in(home.path(), List.of("unittest", chart, "-f", files.pattern()));
                List<Usage> usages = new ArrayList<>(Usage.inTurns(
                        bench.longRuns(),
                        bench.tools().stream()
                                .<Supplier<Usage>>map(tool -> () ->
                                        tool.equals(bench.helm()) ? tool.measure(render) : tool.measureTests(test))
                                .toList()));
                Matcher total = TOTAL.matcher(usages.get(1).output());
                if (!total.find() || total.group(1).equals("0")) {
                    throw new IllegalStateException("no test ran in " + chart);
                }
                Usage once = usages.get(0);
                usages.set(0, new Usage(once.seconds() * Integer.parseInt(total.group(1)), once.peakBytes(), ""));
                table.add(chart + ", " + total.group().replaceFirst("Tests: *", ""), usages, TARGET);
            }
        }
    }
}
