package dev.pintle.benchmarks;

import dev.pintle.benchmarks.CommandTable.Target;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Commands that the daemon serves, helmfile on top of them, and the memory that the daemon keeps. */
final class DaemonSuite implements Suite {
    /** Calls of each command before it is timed, which have the JVM compile its code. */
    private static final int WARM_UP_CALLS = 30;

    private static final int HELMFILE_RELEASES = 30;
    private static final int MOST_OTHER_CASES = 10;
    private static final Target WARM = Target.time(0.3);
    private static final Target EMPTY_LIST = Target.time(0.5);
    private static final Target HELMFILE = Target.time(0.7);
    private static final double MOST_IDLE_BYTES = 400e6;

    /** The daemon shrinks after 5 s, and the JVM returns native memory every 5 s. */
    private static final Duration IDLE = Duration.ofSeconds(15);

    @Override
    public void run(Bench cold) {
        Bench bench = cold.withDaemon();
        try (Scratch home = new Scratch()) {
            try {
                CommandTable table = new CommandTable(bench, "Warm commands");
                bench.pintles().forEach(pintle -> daemon(pintle, "start", home));
                measureCommands(bench, table, home);
                table.add(
                        "`helmfile template` of " + releases(bench).size() + " releases, with the daemon's start",
                        measureHelmfile(bench, home),
                        HELMFILE);
                measureIdleMemory(bench, home);
            } finally {
                bench.pintles().forEach(pintle -> daemon(pintle, "stop", home));
            }
        }
    }

    private static String daemon(Tool pintle, String command, Scratch home) {
        return pintle.measure(Program.Call.in(home.path(), List.of("daemon", command)))
                .output();
    }

    private static void measureCommands(Bench bench, CommandTable table, Scratch home) {
        Program.Call version = Program.Call.in(home.path(), List.of("version"));
        warmUp(bench, version);
        table.add("`version`", inTurns(bench, bench.runs(), tool -> tool.measure(version)), WARM);
        List<Case> named = bench.cases().stream().filter(ColdSuite::hasTarget).toList();
        for (Case each :
                named.isEmpty() ? bench.cases().stream().limit(MOST_OTHER_CASES).toList() : named) {
            Program.Call call = Program.Call.in(home.path(), each.templateArguments());
            warmUp(bench, call);
            table.measure(
                    "`template` " + each.name(), bench.runs(), tool -> call, named.isEmpty() ? Target.NONE : WARM);
        }
        try (Cluster cluster = Cluster.start()) {
            Program.Call list =
                    new ClusterUser(home.path(), cluster.kubeconfig(cluster.newNamespace())).call(List.of("list"));
            warmUp(bench, list);
            table.measure("`list`, empty namespace, token", bench.runs(), tool -> list, EMPTY_LIST);
        }
    }

    private static void warmUp(Bench bench, Program.Call call) {
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            bench.pintles().forEach(pintle -> pintle.measure(call));
        }
    }

    private static List<Usage> inTurns(Bench bench, int runs, Function<Tool, Usage> run) {
        return Usage.inTurns(
                runs,
                bench.tools().stream()
                        .<Supplier<Usage>>map(tool -> () -> run.apply(tool))
                        .toList());
    }

    /** The last case of each of so many charts, spread evenly over all. No two share a chart, so no cache helps. */
    private static List<Case> releases(Bench bench) {
        Map<Path, Case> byChart = new LinkedHashMap<>();
        bench.cases().forEach(each -> byChart.put(each.chart(), each));
        List<Case> all = List.copyOf(byChart.values());
        int count = Math.min(HELMFILE_RELEASES, all.size());
        return IntStream.range(0, count)
                .mapToObj(i -> all.get(i * all.size() / count))
                .toList();
    }

    private static List<Usage> measureHelmfile(Bench bench, Scratch home) {
        StringBuilder helmfile = new StringBuilder("kubeVersion: " + Case.KUBE_VERSION + "\nreleases:\n");
        int number = 0;
        for (Case each : releases(bench)) {
            helmfile.append("- {name: rel" + ++number + ", namespace: ns, chart: '"
                            + each.chart().toAbsolutePath() + "', values: [")
                    .append(each.values()
                            .map(file -> "'" + file.toAbsolutePath() + "'")
                            .orElse(""))
                    .append("]}\n");
        }
        home.write("helmfile.yaml", helmfile.toString());
        List<Usage> usages = inTurns(bench, bench.longRuns(), tool -> {
            if (!tool.equals(bench.helm())) {
                daemon(tool, "stop", home);
            }
            Program.Call call = Program.Call.in(
                            home.path(),
                            List.of(
                                    "template",
                                    "--helm-binary",
                                    tool.executable().toString()))
                    .with("PATH", Programs.path())
                    .with("HELMFILE_UPGRADE_NOTICE_DISABLED", "1");
            return new Tool(tool.name(), Programs.locate("helmfile"), tool.environment()).measure(call);
        });
        // helmfile prints the releases in the order in which they finish.
        if (usages.stream()
                        .map(usage -> usage.output().lines().sorted().toList())
                        .distinct()
                        .count()
                > 1) {
            throw new IllegalStateException("helmfile: Pintle's output is not Helm's");
        }
        return usages;
    }

    private static void measureIdleMemory(Bench bench, Scratch home) {
        Table table = bench.table("The daemon's resident memory", "After", "On", "Once idle", "Target");
        for (Tool pintle : bench.pintles()) {
            daemon(pintle, "start", home);
            bench.cases().forEach(each -> pintle.measure(Program.Call.in(home.path(), each.templateArguments())));
            rest();
            double bytes =
                    Long.parseLong(daemon(pintle, "status", home).replaceFirst("(?s).*MEMORY: (\\d+).*", "$1")) << 20;
            table.row(
                    bench.cases().size() + " cases",
                    pintle.name(),
                    Table.memory(bytes),
                    pintle.equals(bench.pintle())
                            ? Table.verdict(Table.memory(MOST_IDLE_BYTES), bytes < MOST_IDLE_BYTES)
                            : "");
        }
    }

    private static void rest() {
        try {
            Thread.sleep(IDLE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
