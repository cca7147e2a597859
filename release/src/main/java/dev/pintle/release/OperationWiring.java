package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.ChartPolicy;
import dev.pintle.chart.SchemaFetcher;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Throttle;
import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.connect.LazyTransport;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.hook.Hooks;
import dev.pintle.release.internal.hook.ReleaseTester;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.lifecycle.PlanRunner;
import dev.pintle.release.internal.lifecycle.PreflightGate;
import dev.pintle.release.internal.lifecycle.Pruner;
import dev.pintle.release.internal.lifecycle.Rollouts;
import dev.pintle.release.internal.lifecycle.Uninstaller;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.lock.Leases;
import dev.pintle.release.internal.lock.Takeover;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.objects.ObjectScopes;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.storage.ClusterStorage;
import dev.pintle.release.internal.storage.MemoryStorage;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.storage.sql.Database;
import dev.pintle.release.internal.storage.sql.SqlStorage;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.TimeLimit;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds the collaborators of one operation, and hands each the ones that it needs. Nothing connects until the first request. */
final class OperationWiring {
    /**
     * What all operations of one {@link Releases} share.
     *
     * @param database if not null, it holds the records, whatever the driver
     * @param silences see {@link Takeover}
     */
    record Shared(
            LazyTransport transport,
            Throttle throttle,
            StorageDriver driver,
            MemoryStorage memory,
            @Nullable Database database,
            int maxHistory,
            Clock clock,
            Duration patience,
            SchemaFetcher schemaFetcher,
            List<ChartPolicy> policies,
            Consumer<ReleaseEvent> listener,
            Optional<Duration> deadline,
            boolean keepsIntegers,
            Map<Heartbeat, Deadline> silences) {}

    /**
     * What one operation is about, and what its request adds to the shared settings.
     *
     * @param release empty if it is about no one release
     */
    record Call(String release, Consumer<? super ReleaseEvent> listener, Optional<Duration> deadline) {
        static final Call GENERAL = about("");

        static Call about(String release) {
            return new Call(release, event -> {}, Optional.empty());
        }
    }

    final KnownSecrets secrets = new KnownSecrets();
    final String release;
    final TimeLimit timeLimit;
    final EventPublisher events;
    final ClusterReader cluster;
    final Records records;

    private final Shared shared;

    /** Runs before each request, and throws once the operation has lost its hold on the release. */
    private final AtomicReference<Runnable> guard = new AtomicReference<>(() -> {});

    OperationWiring(Shared shared, String namespace, Call call) {
        if (shared.transport().isClosed()) {
            throw new IllegalStateException("this Releases is closed");
        }
        this.shared = shared;
        this.release = call.release();
        this.timeLimit = new TimeLimit(call.deadline().or(shared::deadline));
        this.events = new EventPublisher(release, namespace, List.of(shared.listener(), call.listener()), secrets);
        ApiClient api = new ApiClient(shared.transport(), shared.throttle(), events::warn, this::requireHold);
        this.cluster = new ClusterReader(api, new Discovery(api), namespace, events::warn, secrets);
        this.records = new Records(storage(api, this::requireHold), namespace, shared.clock(), events::warn);
    }

    Rollouts rollouts() {
        PlanRunner runner =
                new PlanRunner(cluster, writer(), records, leases(), hooks(), pruner(), gate(), events, timeLimit);
        return new Rollouts(cluster, writer(), records, events, takeover(), gate(), runner, uninstaller());
    }

    PreflightGate gate() {
        return new PreflightGate(cluster, events);
    }

    Uninstaller uninstaller() {
        return new Uninstaller(cluster, writer(), records, events, takeover(), leases(), hooks(), pruner());
    }

    Takeover takeover() {
        return new Takeover(records, leases(), hooks(), events, shared.silences());
    }

    ReleaseTester tester() {
        return new ReleaseTester(records, hooks(), new PodLogs(cluster.api()), events, secrets);
    }

    /** The request's options, over the defaults of the {@link Releases}. */
    ChartOptions optionsOf(ChartRollout<?> request, ChartOptions.Assumptions assumptions) {
        secrets.noteValues(request.values);
        return request.chartOptions(
                render -> {
                    shared.policies().forEach(render::policy);
                    render.clock(shared.clock())
                            .schemaFetcher(shared.schemaFetcher())
                            .onWarning(warning -> events.warn(warning.toString()));
                },
                shared.maxHistory(),
                shared.keepsIntegers(),
                assumptions);
    }

    /** Names a document of the release, which may lack its namespace. */
    ObjectId idOf(JsonValue document) {
        return ObjectId.of(
                new ObjectScopes(Optional.of(cluster.discovery()), List.of()).placed(document, cluster.namespace()));
    }

    private ClusterWriter writer() {
        return new ClusterWriter(cluster, shared.clock(), events, this::requireHold);
    }

    private Hooks hooks() {
        return new Hooks(cluster, writer(), shared.clock(), events);
    }

    private Pruner pruner() {
        return new Pruner(cluster.api(), writer().remover(), events);
    }

    private Leases leases() {
        return new Leases(records, storage(cluster.api().urgent(), () -> {}), shared.patience(), guard::set);
    }

    private Storage storage(ApiClient api, Runnable beforeStatement) {
        Database database = shared.database();
        if (database != null) {
            return new SqlStorage(database, beforeStatement);
        }
        return switch (shared.driver()) {
            case SECRET -> new ClusterStorage(api, ResourceType.SECRET);
            case CONFIG_MAP -> new ClusterStorage(api, ResourceType.CONFIG_MAP);
            case MEMORY -> shared.memory();
        };
    }

    private void requireHold() {
        requireNonNull(guard.get()).run();
    }
}
