package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Postgres;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Loopback;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Helm and Pintle take turns on releases that are kept in PostgreSQL. */
class SqlDriverIT {
    private static final String ROWS = """
            SELECT key, type, name, version, status, owner, createdat > 0, modifiedat > 0,
              ARRAY(SELECT l.key || '=' || value FROM custom_labels_v1 l WHERE releasekey = r.key ORDER BY 1)
            FROM releases_v1 r ORDER BY key""";

    private final Postgres server = Postgres.shared();
    private final Cluster cluster = Cluster.shared();
    private final Program helm = Programs.helm();
    private final Program pintle = InProcess.PINTLE;

    @AutoClose
    private final Scratch folder = new Scratch();

    /** A database and a namespace. */
    private record Place(String database, String namespace, String connectionString) {}

    @BeforeEach
    void writeChart() {
        folder.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        folder.write("c/templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a{{ .Values.n }}}}");
    }

    @Test
    void whicheverGoesFirstTheTablesAndRowsAreTheSame() {
        Place one = place(server::url);
        Place other = place(server::pairs);
        List<String> turns = List.of(
                "install r c --set n=1 -l team=core,tier=web",
                "upgrade r c --set n=2 -l tier=null,more=yes",
                "rollback r 1",
                "upgrade r c --set n=3 --history-max 2",
                "uninstall r --keep-history",
                "uninstall r");
        for (int i = 0; i < turns.size(); i++) {
            succeed(i % 2 == 0 ? helm : pintle, one, turns.get(i));
            succeed(i % 2 == 0 ? pintle : helm, other, turns.get(i));
            assertThat(server.query(one.database(), ROWS))
                    .as(turns.get(i))
                    .isEqualTo(server.query(other.database(), ROWS));
            if (i == 3) {
                assertThat(server.query(one.database(), ROWS)).hasSize(2);
                assertReadAlike(one);
            }
        }
        assertThat(server.schema(other.database()))
                .isEqualTo(server.schema(one.database()))
                .anyMatch(line -> line.contains("ROW LEVEL"));
        assertThat(
                        server.query(
                                other.database(),
                                "SELECT id FROM gorp_migrations UNION ALL SELECT key FROM custom_labels_v1 UNION ALL SELECT key FROM releases_v1"))
                .containsExactly("custom_labels", "init");
    }

    private void assertReadAlike(Place place) {
        Place neighbour = new Place(place.database(), cluster.newNamespace(), place.connectionString());
        succeed(pintle, neighbour, "install s c");
        for (String reading : List.of(
                "list",
                "list -A",
                "list -l team=core,status=deployed",
                "history r",
                "status r -o json",
                "get all r",
                "get metadata r",
                "get metadata r --revision 3 -o json")) {
            assertThat(succeed(pintle, place, reading)).as(reading).isEqualTo(succeed(helm, place, reading));
        }
        assertThat(succeed(pintle, neighbour, "list -A -q -l team=core")).isEqualTo("r\n");
        succeed(pintle, neighbour, "uninstall s");
    }

    @Test
    void variablesFillInAndTheServerIsVerifiedOnRequest() {
        Program.Call call = call(place(database -> "dbname=" + database), "list")
                .with("PGHOST", Loopback.HOST)
                .with("PGPORT", String.valueOf(server.port()))
                .with("PGUSER", "helm")
                .with("PGPASSWORD", Postgres.PASSWORD);
        Program.Call verifying = call.with("PGSSLMODE", "verify-full");
        String stranger =
                folder.write("stranger.crt", new Authority().certificatePem()).toString();
        for (Program program : List.of(pintle, helm)) {
            assertThat(program.run(verifying.with(
                                    "PGSSLROOTCERT", server.authorityFile().toString()))
                            .err())
                    .isEmpty();
            assertThat(program.run(verifying).exit()).isEqualTo(1);
            assertThat(program.run(call.with("PGSSLROOTCERT", stranger)).exit()).isEqualTo(1);
        }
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
                .forEach((setting, why) -> {
                    Program.Call call = call(new Place("", "default", server.pairs("postgres") + setting), "list");
                    Program.Result result = pintle.run(call);
                    assertThat(result.err())
                            .contains("unable to instantiate SQL driver", why)
                            .doesNotContain("s3cr3t");
                    assertThat(result.exit()).isEqualTo(helm.run(call).exit()).isEqualTo(1);
                });
    }

    private Place place(UnaryOperator<String> connectionString) {
        String database = server.newDatabase();
        return new Place(database, cluster.newNamespace(), connectionString.apply(database));
    }

    private String succeed(Program program, Place place, String command) {
        Program.Result result = program.run(call(place, command));
        assertThat(result.exit()).as(command + ": " + result.err()).isZero();
        return result.text();
    }

    private Program.Call call(Place place, String command) {
        return Program.Call.in(folder.path(), List.of(command.split(" ", -1)))
                .with("KUBECONFIG", cluster.kubeconfig(place.namespace()).toString())
                .with("HELM_DRIVER", "sql")
                .with("HELM_DRIVER_SQL_CONNECTION_STRING", place.connectionString());
    }
}
