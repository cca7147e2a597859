package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.release.internal.history.RecordSize;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.release.internal.storage.sql.Database;
import dev.pintle.release.internal.storage.sql.SqlStorage;
import dev.pintle.testbed.Postgres;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Background;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The lock and the heartbeat, with the records in PostgreSQL. */
class SqlTakeoverIT {
    private final Postgres server = Postgres.shared();
    private final String database = server.newDatabase();

    @AutoClose
    private final Fixture fixture = new Fixture();

    @AutoClose
    private final Releases releases = open(Heartbeat.STANDARD_PATIENCE);

    @Test
    void aLiveRunIsLeftAlone() {
        releases.install(fixture.install("a").hooks(false));
        CompletableFuture<Release> held = heldInItsHook(releases);

        assertThatThrownBy(() -> releases.rollback(Rollback.of("r").to(1)))
                .hasMessageContaining("the upgrade of revision 2 has held release");
        assertThat(helm("get", "metadata", "r").text()).contains("STATUS: pending-upgrade", "LABELS: \n");
        assertThat(helm("get", "values", "r").text()).contains("edition: b");

        fixture.endHook();
        assertThat(held.join().status()).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void aRunThatIsCutOffIsTakenOver() {
        releases.install(fixture.install("a").hooks(false));
        server.query(database, "CREATE ROLE holder LOGIN PASSWORD 'cut-off' IN ROLE helm");
        try (Releases holder = open(" user=holder password=cut-off", Fixture.QUICK)) {
            CompletableFuture<Release> held = heldInItsHook(holder);

            server.query(database, "ALTER ROLE holder NOLOGIN");
            // A session may still commit a renewal after it was told to end.
            Background.await(
                    "the holder's sessions to end",
                    () -> disconnect("usename = 'holder'").isEmpty());
            assertThat(releases.recover("r")).extracting(Release::status).containsExactly(Status.FAILED);
            server.query(database, "ALTER ROLE holder LOGIN");
            fixture.cluster.api().delete(fixture.path("pods/hook"));
            assertThatThrownBy(held::join).hasMessageContaining("has stopped");
        }
        assertThat(statuses()).containsExactly(Status.DEPLOYED, Status.FAILED);
        assertThat(fixture.objects()).containsExactly("only-a", "shared=a");
    }

    @Test
    void theRevisionOfAKilledRunIsTakenOverByTheNextUpgrade() {
        Release first = releases.install(fixture.install("a").hooks(false));
        try (Database direct = new Database(server.pairs(database), Map.of())) {
            Storage storage = new SqlStorage(direct, () -> {});
            StoredRevision left = new Records(
                            storage, fixture.namespace, Clock.systemUTC(), (namespace, release, warning) -> {})
                    .fresh(first.internal().with("version", 2).with(RevisionStatus.PENDING_UPGRADE))
                    .with(new Heartbeat("killed", 1, "upgrade", "then", Fixture.QUICK).toJson());
            StoredRevision created = storage.create(left);
            assertThat(storage.find(left.namespace(), left.key()).orElseThrow())
                    .extracting(StoredRevision::payload, StoredRevision::heartbeat)
                    .containsExactly(left.payload(), left.heartbeat());
            assertThatThrownBy(() -> storage.create(left)).isInstanceOf(Storage.Conflict.class);
            disconnect("true");
            releases.upgrade(fixture.upgrade("b").hooks(false));
            assertThatThrownBy(() -> storage.update(created)).isInstanceOf(Storage.Conflict.class);
        }
        assertThat(statuses()).containsExactly(Status.SUPERSEDED, Status.FAILED, Status.DEPLOYED);
        assertThat(server.query(database, "SELECT DISTINCT left(body, 5) FROM releases_v1"))
                .containsExactly("H4sIA");
    }

    @Test
    void racingRunsMakeTheTablesOnceAndLeaveOneDeployedRevision() {
        for (int round = 0; round < 3; round++) {
            Stream.of("a", "b", "c")
                    .map(edition -> Background.call(() -> Optional.ofNullable(catchThrowable(() -> releases.upgrade(
                            fixture.upgrade(edition).hooks(false).installIfAbsent(true))))))
                    .toList()
                    .forEach(run -> run.join()
                            .ifPresent(failure -> assertThat(failure)
                                    .isInstanceOf(ReleaseException.class)
                                    .hasMessageNotContaining("SQL")));
            assertThat(statuses())
                    .endsWith(Status.DEPLOYED)
                    .containsOnlyOnce(Status.DEPLOYED)
                    .noneMatch(status -> status.internal().isUnfinished());
            Object edition = releases.find("r").orElseThrow().values().toMap().get("edition");
            assertThat(fixture.objects()).containsExactly("only-" + edition, "shared=" + edition);
        }
    }

    @Test
    void aRecordMayBeLargerThanASecret() {
        byte[] noise = new byte[RecordSize.LIMIT];
        new Random(1).nextBytes(noise);
        String large = HexFormat.of().formatHex(noise);
        releases.install(fixture.install("a,large=x" + large).hooks(false));
        assertThat(releases.find("r").orElseThrow().values().toMap()).containsEntry("large", "x" + large);
    }

    private CompletableFuture<Release> heldInItsHook(Releases holder) {
        CompletableFuture<Release> held = Background.call(() -> holder.upgrade(fixture.upgrade("b,fate=pending")));
        fixture.awaitHook();
        return held;
    }

    /** Returns a row for each session that there was. */
    private List<String> disconnect(String condition) {
        return server.query(
                database,
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND application_name = 'pintle' AND " + condition);
    }

    private List<Status> statuses() {
        return releases.history("r", 99).stream().map(Release::status).toList();
    }

    private Releases open(Duration patience) {
        return open("", patience);
    }

    private Releases open(String settings, Duration patience) {
        return Releases.builder(ClusterAccess.builder()
                        .kubeconfig(fixture.cluster.kubeconfig(fixture.namespace))
                        .build())
                .sqlStorage(server.pairs(database) + " sslmode=disable" + settings, Map.of())
                .patience(patience)
                .build();
    }

    private Program.Result helm(String... arguments) {
        try (Scratch folder = new Scratch()) {
            return Programs.helm()
                    .run(Program.Call.in(folder.path(), List.of(arguments))
                            .with(
                                    "KUBECONFIG",
                                    fixture.cluster
                                            .kubeconfig(fixture.namespace)
                                            .toString())
                            .with("HELM_DRIVER", "sql")
                            .with("HELM_DRIVER_SQL_CONNECTION_STRING", server.url(database)));
        }
    }
}
