package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.testbed.Postgres;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Loopback;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Helm and Pintle take turns on releases that are kept in PostgreSQL. */
class SqlDriverIT {
    private static final String ROWS = """
            SELECT key, type, name, version, status, owner, createdat > 0, modifiedat > 0,
              ARRAY(SELECT l.key || '=' || value FROM custom_labels_v1 l WHERE releasekey = r.key ORDER BY 1)
            FROM releases_v1 r ORDER BY key""";

    private final Postgres server = Postgres.shared();
    private final Cluster cluster = Cluster.shared();

    @AutoClose
    private final Workspace work = new Workspace();

    /** A database and a namespace. */
    private record Place(String database, String namespace, String connectionString) {}

    /** The same work as a command of Helm's and as a call of the library. */
    private record Turn(String command, Consumer<Releases> call) {}

    @Test
    void whicheverGoesFirstTheTablesAndRowsAreTheSame() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a{{ .Values.n }}}}");
        Chart chart = Chart.load(work.path("c"));
        Place one = place(server::url);
        Place other = place(server::pairs);
        List<Turn> turns = List.of(
                new Turn(
                        "install r c --set n=1 -l team=core,tier=web",
                        releases -> releases.install(
                                Install.of("r", chart).values(n(1)).labels(Map.of("team", "core", "tier", "web")))),
                new Turn(
                        "upgrade r c --set n=2 -l tier=null,more=yes",
                        releases -> releases.upgrade(
                                Upgrade.of("r", chart).values(n(2)).labels(Map.of("tier", "null", "more", "yes")))),
                new Turn(
                        "rollback r 1",
                        releases -> releases.rollback(Rollback.of("r").to(1))),
                new Turn(
                        "upgrade r c --set n=3 --history-max 2",
                        releases -> releases.upgrade(
                                Upgrade.of("r", chart).values(n(3)).maxHistory(2))),
                new Turn(
                        "uninstall r --keep-history",
                        releases -> releases.uninstall(Uninstall.of("r").keepHistory(true))),
                new Turn("uninstall r", releases -> releases.uninstall(Uninstall.of("r"))));
        for (int i = 0; i < turns.size(); i++) {
            Turn turn = turns.get(i);
            Program.Result helms = helm(i % 2 == 0 ? one : other, turn.command());
            assertThat(helms.exit()).as(helms.err()).isZero();
            try (Releases releases = open(i % 2 == 0 ? other : one)) {
                turn.call().accept(releases);
            }
            assertThat(server.query(one.database(), ROWS))
                    .as(turn.command())
                    .isEqualTo(server.query(other.database(), ROWS));
            if (i == 3) {
                assertThat(server.query(one.database(), ROWS)).hasSize(2);
            }
        }

        assertThat(server.schema(other.database()))
                .isEqualTo(server.schema(one.database()))
                .anyMatch(line -> line.contains("ROW LEVEL"));
        String allKeys =
                "SELECT id FROM gorp_migrations UNION ALL SELECT key FROM custom_labels_v1 UNION ALL SELECT key FROM releases_v1";
        assertThat(server.query(other.database(), allKeys)).containsExactly("custom_labels", "init");
    }

    @Test
    void variablesFillInAndTheServerIsVerifiedOnRequest() {
        Place place = place(database -> "dbname=" + database);
        work.set("PGHOST", Loopback.HOST);
        work.set("PGPORT", String.valueOf(server.port()));
        work.set("PGUSER", "helm");
        work.set("PGPASSWORD", Postgres.PASSWORD);

        work.set("PGSSLMODE", "verify-full");
        assertBothRefuse(place);
        work.set("PGSSLROOTCERT", server.authorityFile().toString());
        assertThat(list(place)).isEmpty();
        assertThat(helm(place, "list").err()).isEmpty();

        work.set("PGSSLMODE", "");
        work.set(
                "PGSSLROOTCERT",
                work.write("stranger.crt", new Authority().certificatePem()).toString());
        assertBothRefuse(place);
    }

    @Test
    void aFailureToConnectSaysWhyWithoutThePassword() {
        Map.of(
                        " password=s3cr3t-but-wrong",
                        "password authentication failed",
                        " port=" + Loopback.freePorts(1).get(0),
                        "refused",
                        " s3cr3t",
                        "invalid connection string")
                .forEach((setting, why) -> assertThat(
                                assertBothRefuse(new Place("", "default", server.pairs("postgres") + setting)))
                        .contains("unable to instantiate SQL driver", why)
                        .doesNotContain("s3cr3t"));
    }

    /** Returns Pintle's message. */
    private String assertBothRefuse(Place place) {
        assertThat(helm(place, "list").exit()).isEqualTo(1);
        Throwable failure = catchThrowable(() -> list(place));
        assertThat(failure).isInstanceOf(ReleaseException.class);
        return failure.getMessage();
    }

    private List<Release> list(Place place) {
        try (Releases releases = open(place)) {
            return releases.list(ListQuery.all()).releases();
        }
    }

    private static Values n(int value) {
        return Values.builder().set("n=" + value).build();
    }

    private Place place(UnaryOperator<String> connectionString) {
        String database = server.newDatabase();
        return new Place(database, cluster.newNamespace(), connectionString.apply(database));
    }

    private Releases open(Place place) {
        return Releases.builder(ClusterAccess.builder()
                        .kubeconfig(cluster.kubeconfig(place.namespace()))
                        .build())
                .sqlStorage(place.connectionString(), work.environment())
                .build();
    }

    private Program.Result helm(Place place, String command) {
        work.set("KUBECONFIG", cluster.kubeconfig(place.namespace()).toString());
        work.set("HELM_DRIVER", "sql");
        work.set("HELM_DRIVER_SQL_CONNECTION_STRING", place.connectionString());
        return work.run(Programs.helm(), command, "");
    }
}
