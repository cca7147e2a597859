package dev.pintle.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code template} through the example's post-renderer in Go, the first time and again. Helm 4.2.0 cannot run a Wasm
 * post-renderer, so it has no column.
 */
final class WasmSuite implements Suite {
    private static final double MOST_OF_THE_FIRST_RUN = 0.2;

    @Override
    public void run(Bench bench) {
        Path examples = Path.of(System.getProperty("pintle.examples"));
        Programs.locate("go");
        try (Workspace work = new Workspace()) {
            for (String name : List.of("build", "go.mod", "main.go", "extism.go", "plugin.yaml")) {
                work.write(
                        "data/plugins/label/" + name,
                        work.read(examples.resolve("wasm-label").resolve(name).toString()));
            }
            work.succeed(Programs.named("sh"), "data/plugins/label/build");
            Program.Call call = Program.Call.in(
                    work.path(""),
                    List.of(
                            "template",
                            "shop",
                            examples.resolve("shop").toString(),
                            "--post-renderer=label",
                            "--post-renderer-args=team=shop"));
            Table table = bench.table("A Wasm plugin built with Go", "On", "First run", "Second run", "Time", "Target");
            bench.pintles().forEach(tool -> addRow(bench, table, tool, call));
        }
    }

    private static void addRow(Bench bench, Table table, Tool tool, Program.Call call) {
        List<Usage> usages =
                Usage.inTurns(bench.longRuns(), List.of(() -> firstRun(tool, call), () -> tool.measure(call)));
        Usage first = usages.get(0);
        Usage second = usages.get(1);
        if (!first.output().contains("team: \"shop\"") || !first.output().equals(second.output())) {
            throw new IllegalStateException("the Wasm plugin did not label the objects alike in both runs");
        }
        double share = second.seconds() / first.seconds();
        table.row(
                tool.name(),
                first.toString(),
                second.toString(),
                Table.ratio(share),
                tool.equals(bench.pintle())
                        ? Table.verdict(
                                Table.ratio(MOST_OF_THE_FIRST_RUN) + " the time", share <= MOST_OF_THE_FIRST_RUN)
                        : "");
    }

    private static Usage firstRun(Tool tool, Program.Call call) {
        for (File entry : requireNonNullElse(tool.wasmCache().toFile().listFiles(), new File[0])) {
            if (!entry.delete()) {
                throw new IllegalStateException("cannot delete " + entry);
            }
        }
        return tool.measure(call);
    }
}
