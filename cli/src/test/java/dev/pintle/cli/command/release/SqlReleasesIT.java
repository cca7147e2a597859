package dev.pintle.cli.command.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.testbed.Postgres;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Loopback;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** With {@code HELM_DRIVER=sql}, the commands that read releases print what Helm's print. */
class SqlReleasesIT {
    private final Postgres server = Postgres.shared();
    private final Cluster cluster = Cluster.shared();

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @Test
    void bothToolsReadWhatBothWrote() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a{{ .Values.n }}}}");
        work.set("KUBECONFIG", cluster.kubeconfig(cluster.newNamespace()).toString());
        work.set("HELM_DRIVER", "sql");
        work.set("HELM_DRIVER_SQL_CONNECTION_STRING", "dbname=" + server.newDatabase());
        work.set("PGHOST", Loopback.HOST);
        work.set("PGPORT", String.valueOf(server.port()));
        work.set("PGUSER", "helm");
        work.set("PGPASSWORD", Postgres.PASSWORD);
        String neighbour = " -n " + cluster.newNamespace();
        work.helm("install r c --set n=1 -l team=core,tier=web");
        work.pintle("upgrade r c --set n=2 -l tier=null,more=yes");
        work.helm("rollback r 1");
        work.pintle("upgrade r c --set n=3 --history-max 2");
        work.pintle("install s c" + neighbour);

        for (String reading : List.of(
                "list",
                "list -A",
                "list -l team=core,status=deployed",
                "history r",
                "status r -o json",
                "get all r",
                "get metadata r",
                "get metadata r --revision 3 -o json")) {
            assertThat(work.pintle(reading).text())
                    .as(reading)
                    .isEqualTo(work.helm(reading).text());
        }
        assertThat(work.pintle("list -A -q -l team=core" + neighbour).text()).isEqualTo("r\n");
    }
}
