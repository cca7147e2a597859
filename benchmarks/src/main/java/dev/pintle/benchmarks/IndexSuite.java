package dev.pintle.benchmarks;

import dev.pintle.benchmarks.CommandTable.Target;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.WebServer;
import java.util.List;
import java.util.Optional;

/** {@code repo update} and {@code search repo} with an index of the usual size, and with two of ten times that. */
final class IndexSuite implements Suite {
    private static final int USUAL_BYTES = 3_000_000;
    private static final int LARGE_BYTES = 30_000_000;
    private static final Target UPDATE = Target.time(1).andMemory(0.5);
    private static final Target SEARCH = Target.time(0.3).andMemory(0.3);

    private record Cost(List<Usage> update, List<Usage> search) {}

    @Override
    public void run(Bench bench) {
        CommandTable table = new CommandTable(bench, "Commands on a repository's index");
        Cost usual = measure(bench, table, "", GrownIndex.of(USUAL_BYTES), Target.NONE, Target.NONE);
        Cost large = measure(bench, table, "", GrownIndex.of(LARGE_BYTES), UPDATE, SEARCH);
        measure(bench, table, ", 150 charts in 200 versions", GrownIndex.wordy(), Target.NONE, SEARCH);
        table.addGrowth("`repo update`, growth", usual.update(), large.update());
        table.addGrowth("`search repo`, growth", usual.search(), large.search());
    }

    private static Cost measure(
            Bench bench, CommandTable table, String shape, String text, Target update, Target search) {
        try (WebServer server = new WebServer();
                Scratch homes = Scratch.onDisk()) {
            // With no entity tag, so that Pintle too must fetch and read it each time.
            WebServer.Answer index = WebServer.Answer.of(200, text);
            server.on("/index.yaml", request -> Optional.of(index));
            bench.tools().forEach(tool -> tool.measure(call(homes, tool, "repo", "add", "large", server.url())));
            String size = ", " + Math.round(text.length() / 1e6) + " MB" + shape;
            return new Cost(
                    table.measure(
                            "`repo update`" + size,
                            bench.longRuns(),
                            tool -> call(homes, tool, "repo", "update"),
                            update),
                    table.measure(
                            "`search repo`" + size,
                            bench.longRuns(),
                            tool -> call(homes, tool, "search", "repo", GrownIndex.KEYWORD),
                            search));
        }
    }

    /** Each tool has its own cache. */
    private static Program.Call call(Scratch homes, Tool tool, String... arguments) {
        return Program.Call.in(homes.write(tool.name() + "/kubeconfig", "").resolveSibling(""), List.of(arguments));
    }
}
