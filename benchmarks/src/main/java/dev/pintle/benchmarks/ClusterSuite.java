package dev.pintle.benchmarks;

import dev.pintle.benchmarks.CommandTable.Target;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.KeyType;
import java.nio.file.Path;
import java.util.List;

/** Cold commands against a real API server: listing few and many releases, and changing a large one from afar. */
final class ClusterSuite implements Suite {
    private static final Target EMPTY_LIST = Target.time(4);
    private static final Target LONG_LIST = Target.time(0.5).andMemory(0.5);
    private static final Target UPGRADE = Target.time(0.2);
    private static final Target IDLE_UPGRADE = Target.time(0.08);

    @Override
    public void run(Bench bench) {
        try (Cluster cluster = Cluster.start();
                Scratch folder = new Scratch()) {
            CommandTable table = new CommandTable(bench, "Commands on a cluster");
            ClusterUser admin = new ClusterUser(folder.path(), cluster.kubeconfig());
            listNothing(table, bench.runs(), cluster, folder.path());
            try (LargeRelease release = new LargeRelease(cluster, bench.tools(), admin, folder)) {
                changeFromAfar(table, release);
            }
            ManyReleases.store(cluster, bench.helm(), admin, folder);
            table.measure(
                    "`list -A`, " + ManyReleases.DESCRIPTION,
                    bench.longRuns(),
                    tool -> admin.call(List.of("list", "-A", "--max", "0")),
                    LONG_LIST);
        }
    }

    private static void listNothing(CommandTable table, int runs, Cluster cluster, Path folder) {
        String namespace = cluster.newNamespace();
        ClusterUser withToken = new ClusterUser(folder, cluster.kubeconfig(namespace));
        ClusterUser withCertificate = new ClusterUser(folder, cluster.certificateKubeconfig(KeyType.RSA, namespace));
        table.measure("`list`, empty namespace, token", runs, tool -> withToken.call(List.of("list")), EMPTY_LIST);
        table.measure(
                "`list`, empty namespace, client certificate",
                runs,
                tool -> withCertificate.call(List.of("list")),
                EMPTY_LIST);
    }

    private static void changeFromAfar(CommandTable table, LargeRelease release) {
        table.add(
                "`install`, " + LargeRelease.DESCRIPTION, release.change("install", "--set", "edition=1"), Target.NONE);
        table.add("`upgrade` of those, all changed", release.change("upgrade", "--set", "edition=2"), UPGRADE);
        table.add("`upgrade` of those, none changed", release.change("upgrade", "--set", "edition=2"), IDLE_UPGRADE);
        table.add("`rollback` of those", release.run("rollback", "1"), Target.NONE);
        table.add("`uninstall` of those", release.run("uninstall"), Target.NONE);
    }
}
