package dev.pintle.benchmarks;

import dev.pintle.benchmarks.CommandTable.Target;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import java.util.List;
import java.util.Map;

/** {@code template} as a process of its own, with the JVM's cache and, as on a first run, without. */
final class ColdSuite implements Suite {
    private static final double MOST_BYTES = 250e6;
    private static final int MOST_OTHER_CASES = 10;

    /** A small, a middling and a large public chart. */
    private static final Map<String, Target> TARGETS = Map.of(
            "kubernetes--ingress-nginx--own-features", Target.time(4).andBytes(MOST_BYTES),
            "bitnami--wordpress--own-features", Target.time(3).andBytes(MOST_BYTES),
            "prometheus-community--kube-prometheus-stack--own-pinned",
                    Target.time(2).andBytes(MOST_BYTES));

    @Override
    public void run(Bench bench) {
        List<Case> named = bench.cases().stream().filter(ColdSuite::hasTarget).toList();
        List<Case> cases =
                named.isEmpty() ? bench.cases().stream().limit(MOST_OTHER_CASES).toList() : named;
        try (Scratch home = new Scratch()) {
            CommandTable cached = new CommandTable(bench, "Cold commands");
            cached.measure(
                    "`env`, which does next to nothing",
                    bench.runs(),
                    tool -> Program.Call.in(home.path(), List.of("env", "HELM_NAMESPACE")),
                    Target.NONE);
            for (Case each : cases) {
                Program.Call call = Program.Call.in(home.path(), each.templateArguments());
                cached.measure(
                        "`template` " + each.name(),
                        bench.runs(),
                        tool -> call,
                        TARGETS.getOrDefault(each.name(), Target.NONE));
            }
            // The search for a prime takes a random time, so its median needs more runs.
            makeKey(cached, home, "genCA \"ca\" 1", 5 * bench.runs(), Target.time(3));
            makeKey(cached, home, "genPrivateKey \"rsa\"", bench.runs(), Target.NONE);
            CommandTable uncached = new CommandTable(bench.withoutJvmCache(), "Cold commands without the JVM's cache");
            for (Case each : cases) {
                Program.Call call = Program.Call.in(home.path(), each.templateArguments());
                uncached.measure("`template` " + each.name(), bench.longRuns(), tool -> call, Target.NONE);
            }
        }
    }

    private static void makeKey(CommandTable table, Scratch home, String action, int runs, Target target) {
        home.write("keyed/Chart.yaml", "{apiVersion: v2, name: keyed, version: 1.0.0}");
        home.write("keyed/templates/key.yaml", "made: {{ " + action + " | toJson | contains \"KEY\" }}");
        Program.Call call = Program.Call.in(home.path(), List.of("template", "keyed"));
        table.measure("`template` with one `" + action + "`", runs, tool -> call, target);
    }

    static boolean hasTarget(Case each) {
        return TARGETS.containsKey(each.name());
    }
}
