package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.ChartPolicy;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.SchemaFetcher;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.release.OperationWiring.Call;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.Throttle;
import dev.pintle.release.internal.connect.LazyTransport;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.ReleaseLister;
import dev.pintle.release.internal.history.ReleaseNames;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.inspect.LiveObjects;
import dev.pintle.release.internal.lock.Heartbeat;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.ChartOptions.Assumptions;
import dev.pintle.release.internal.plan.InstallPlanner;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RepeatedRevision;
import dev.pintle.release.internal.plan.RolloutOptions;
import dev.pintle.release.internal.plan.UpgradePlanner;
import dev.pintle.release.internal.storage.MemoryStorage;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.release.internal.storage.sql.Database;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The releases of one namespace. It is thread-safe, connects on first use, and holds its connections until it is closed.
 *
 * <p>An operation that is refused or fails throws {@link ReleaseException}, or {@link dev.pintle.chart.ChartException}
 * if the chart or the values are at fault. Interrupting the caller stops the work, records a revision that was under
 * way as failed, and throws {@link CancellationException}.
 */
public final class Releases implements AutoCloseable {

    private final OperationWiring.Shared shared;
    private final String namespace;
    private final boolean ownsConnections;

    private Releases(OperationWiring.Shared shared, String namespace, boolean ownsConnections) {
        this.ownsConnections = ownsConnections;
        this.shared = shared;
        this.namespace = namespace;
    }

    public static Builder builder(ClusterAccess cluster) {
        return new Builder(cluster);
    }

    /** The releases of another namespace, over the same connections. It is cheap and holds nothing, so closing it does nothing. It works until the one that was built is closed. */
    public Releases in(String otherNamespace) {
        return new Releases(shared, requireNamespace(otherNamespace), false);
    }

    /** Returns the deployed revision or, for a dry run, the one that would be stored. */
    public Release install(Install request) {
        return new Release(run(
                request.call(),
                wiring -> wiring.rollouts().install(wiring.optionsOf(request, Assumptions.NONE), request.replaces)));
    }

    public Release upgrade(Upgrade request) {
        return releaseOf(run(
                request.call(),
                wiring -> wiring.rollouts()
                        .upgrade(request.upgradeOptions(wiring.optionsOf(request, Assumptions.NONE)))));
    }

    public Release rollback(Rollback request) {
        RolloutOptions options = request.rolloutOptions(false, shared.maxHistory());
        return releaseOf(
                run(request.call(), wiring -> wiring.rollouts().rollBack(options, request::revisionIn, Set.of())));
    }

    /**
     * What the upgrade would do, checked by dry runs on the server. It changes nothing, and what the server would reject is
     * a step of the plan, not an exception. Without the right to write, the changes are estimated.
     */
    public ReleasePlan plan(Upgrade request) {
        return plan(request, true);
    }

    /** As {@link #plan}, but with the values of all fields whole. */
    public ReleasePlan planShowingSecrets(Upgrade request) {
        return plan(request, false);
    }

    private ReleasePlan plan(Upgrade request, boolean masksFields) {
        Upgrade preview = request.dryRun(DryRun.SERVER).hideSecrets(false);
        return run(request.call(), wiring -> {
            UpgradePlanner.Options options = preview.upgradeOptions(wiring.optionsOf(preview, Assumptions.NONE));
            Plan plan = wiring.rollouts().planUpgrade(options);
            wiring.records.fitted(plan.pending());
            return new PlanSteps(wiring.gate().report(plan), wiring.cluster, masksFields)
                    .toPlan(RepeatedRevision.of(plan, options));
        });
    }

    public Uninstall.Result uninstall(Uninstall request) {
        return run(
                request.call(),
                wiring ->
                        new Uninstall.Result(wiring.uninstaller().uninstall(request.uninstallOptions()), wiring::idOf));
    }

    /**
     * Makes a release usable again, by Helm too. Revisions that are pending or uninstalling become failed, and of several
     * deployed ones only the newest stays so. Objects are not touched. Returns the revisions that it changed.
     *
     * <p>It refuses while a heartbeat is live, but cannot know whether Helm is still at work.
     */
    public List<Release> recover(String name) {
        return run(
                Call.about(name),
                wiring -> wiring.takeover().recover(name).stream()
                        .map(this::releaseOf)
                        .toList());
    }

    /** A test that fails is a result, not an exception. */
    public TestRun.Result test(TestRun request) {
        return new TestRun.Result(run(
                request.call,
                wiring -> wiring.tester().test(wiring.release, request.selects, request.timeout, request.fetchesLogs)));
    }

    /**
     * Renders with the cluster's capabilities and {@code lookup}, and checks the objects as an install would. Nothing
     * changes.
     *
     * @param asUpgrade sets {@code .Release.IsUpgrade}, and skips the check for objects that belong to somebody else
     */
    public Rendering render(Install request, boolean asUpgrade) {
        return run(request.call(), wiring -> {
            ChartOptions options = wiring.optionsOf(request, Assumptions.NONE);
            History none = new History(request.name, List.of());
            return new InstallPlanner(wiring.cluster, wiring.records, wiring.events, options, none).preview(asUpgrade);
        });
    }

    /** Previews of changes, and comparisons of revisions and live objects. */
    public Diffs diffs(DiffOptions options) {
        return new Diffs(this, requireNonNull(options));
    }

    public ListQuery.Result list(ListQuery query) {
        return new ListQuery.Result(
                run(Call.GENERAL, wiring -> new ReleaseLister(wiring.records, query.internal()).list()));
    }

    /** The latest revisions, oldest first. A damaged record is left out, with a warning. Empty if there is no such release. */
    public List<Release> history(String name, int most) {
        return run(Call.about(name), wiring -> {
            List<Release> latest = new ArrayList<>();
            for (StoredRevision stored : wiring.records.history(name).newestFirst()) {
                if (latest.size() < most) {
                    wiring.records.readable(stored).map(this::asHelmReadsIt).ifPresent(latest::add);
                }
            }
            Collections.reverse(latest);
            return List.copyOf(latest);
        });
    }

    /** The latest revision, whatever its status. */
    public Optional<Release> find(String name) {
        return history(name, 1).stream().findFirst();
    }

    public Optional<Release> find(String name, int revision) {
        return run(Call.about(name), wiring -> {
            ReleaseNames.require(name);
            return wiring.records
                    .storage()
                    .find(namespace, StoredRevision.keyOf(name, revision))
                    .map(Revision::of)
                    .map(this::asHelmReadsIt);
        });
    }

    /**
     * The objects of a revision of this namespace as they are now, by {@code version/Kind}. Under {@code v1/Pod(related)} is a list of pods
     * for each workload.
     */
    public Map<String, List<Map<String, @Nullable Object>>> liveObjects(Release release) {
        return live(release, false);
    }

    /** As {@link #liveObjects}, but each as the server's {@code Table} of it, whose columns are those of {@code kubectl get}. */
    public Map<String, List<Map<String, @Nullable Object>>> liveTables(Release release) {
        return live(release, true);
    }

    /** The names of the cluster's namespaces, each of which {@link #in} takes. */
    public List<String> namespaces() {
        return run(
                Call.GENERAL,
                wiring -> wiring.cluster.api().list(RequestPath.of("api", "v1", "namespaces")).stream()
                        .map(each -> each.text("metadata", "name"))
                        .toList());
    }

    /** Ends the connections, also for all that {@link #in} has given. On one of those it does nothing. */
    @Override
    public void close() {
        if (!ownsConnections) {
            return;
        }
        shared.transport().close();
        Database database = shared.database();
        if (database != null) {
            database.close();
        }
    }

    /** In a database, Helm's own labels are columns, and it does not show them. */
    private Release asHelmReadsIt(Revision revision) {
        return releaseOf(
                shared.database() == null ? revision : new Revision(revision.record(), revision.labels(), null));
    }

    private Release releaseOf(Revision revision) {
        return new Release(shared.keepsIntegers() ? revision : revision.withoutIntegers());
    }

    private Map<String, List<Map<String, @Nullable Object>>> live(Release release, boolean asTables) {
        return run(Call.about(release.name()), wiring -> {
            Map<String, List<Map<String, @Nullable Object>>> groups = new TreeMap<>();
            new LiveObjects(wiring.cluster.api())
                    .of(
                            wiring.cluster.storedObjects(release.manifest(), "release manifest"),
                            asTables,
                            wiring.events::warn)
                    .forEach((kind, objects) -> groups.put(
                            kind, objects.stream().map(JsonValue::fields).toList()));
            return groups;
        });
    }

    <T> T run(Call call, Function<OperationWiring, T> operation) {
        OperationWiring wiring = new OperationWiring(shared, namespace, call);
        return ReleaseException.guard(() -> wiring.timeLimit.run(() -> operation.apply(wiring)), wiring);
    }

    /** To the API, no namespace means all of them. */
    private static String requireNamespace(String namespace) {
        if (namespace.isEmpty()) {
            throw new IllegalArgumentException("the namespace is empty");
        }
        return namespace;
    }

    /** The defaults are Helm's, except that there is no rate limit and that integers are kept. */
    public static final class Builder {
        private final ClusterAccess cluster;
        private @Nullable String namespace;
        private StorageDriver driver = StorageDriver.SECRET;
        private Supplier<@Nullable Database> database = () -> null;
        private double requestsPerSecond;
        private int burst = 100;
        private int maxHistory = 10;
        private Clock clock = LocalClock.INSTANCE;
        private Duration patience = Heartbeat.STANDARD_PATIENCE;
        private Consumer<ReleaseEvent> listener = event -> {};
        private Optional<Duration> deadline = Optional.empty();
        private boolean keepsIntegers = true;
        private SchemaFetcher schemaFetcher = SchemaFetcher.NONE;
        private final List<ChartPolicy> policies = new ArrayList<>();

        private Builder(ClusterAccess cluster) {
            this.cluster = requireNonNull(cluster);
        }

        /** By default that of the cluster's context. */
        public Builder namespace(String namespace) {
            this.namespace = requireNamespace(namespace);
            return this;
        }

        /** Where releases are recorded. By default it is in Secrets. */
        public Builder storage(StorageDriver driver) {
            this.driver = requireNonNull(driver);
            this.database = () -> null;
            return this;
        }

        /**
         * Keeps the records in PostgreSQL, as {@code HELM_DRIVER=sql} does, and creates Helm's tables if they are missing.
         * It needs {@code org.postgresql:postgresql} on the class path. Of this and {@link #storage}, the later call counts.
         *
         * @param connectionString a {@code postgres://} URL, or {@code key=value} pairs
         * @param environment its {@code PG*} variables, {@code USER} and {@code HOME} fill in what the string leaves out
         */
        public Builder sqlStorage(String connectionString, Map<String, String> environment) {
            requireNonNull(connectionString);
            Map<String, String> variables = Map.copyOf(environment);
            this.database = () -> new Database(connectionString, variables);
            return this;
        }

        /**
         * Limits the requests of all operations together.
         *
         * @param perSecond zero for no limit
         * @param burst how many may go before the rate applies. One operation has no more than this, and no more than 16, under way at once
         */
        public Builder rateLimit(double perSecond, int burst) {
            this.requestsPerSecond = perSecond;
            this.burst = burst;
            return this;
        }

        /** How many revisions an upgrade or a rollback keeps unless it says otherwise: ten by default, and all if it is zero. */
        public Builder maxHistory(int revisions) {
            this.maxHistory = revisions;
            return this;
        }

        /** How long each operation may take, reads included, unless its request has a {@link Change#deadline}. By default there is no limit. */
        public Builder deadline(Duration time) {
            this.deadline = Optional.of(time);
            return this;
        }

        /**
         * Whether integers among the values are still integers when they are read back or reused, as by default. For that a record
         * gets a field that Helm passes over. If not, they become floats as in Helm, and a template prints 10000000 as {@code 1e+07}.
         */
        public Builder keepIntegers(boolean keep) {
            this.keepsIntegers = keep;
            return this;
        }

        /** The time and the local zone, for records and for templates. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock);
            return this;
        }

        /** Fetches the schemas that charts refer to, unless a request sets another fetcher. */
        public Builder schemaFetcher(SchemaFetcher fetcher) {
            this.schemaFetcher = requireNonNull(fetcher);
            return this;
        }

        /** Holds for every render, besides the chart's own. Calls add up, so none can undo another, and nor can a request. */
        public Builder policy(ChartPolicy forAllCharts) {
            policies.add(requireNonNull(forAllCharts));
            return this;
        }

        /** How long this one's heartbeat must stand still before another operation takes over. */
        Builder patience(Duration time) {
            this.patience = time;
            return this;
        }

        /**
         * The listener may be called on any thread, but within one operation by one at a time. What it throws fails nothing: the
         * first exception of an operation becomes a {@link ReleaseEvent.Warned}.
         */
        public Builder onEvent(Consumer<ReleaseEvent> listener) {
            this.listener = requireNonNull(listener);
            return this;
        }

        public Releases build() {
            return new Releases(
                    new OperationWiring.Shared(
                            new LazyTransport(cluster::connect),
                            new Throttle(requestsPerSecond, burst),
                            driver,
                            new MemoryStorage(),
                            database.get(),
                            maxHistory,
                            clock,
                            patience,
                            schemaFetcher,
                            List.copyOf(policies),
                            listener,
                            deadline,
                            keepsIntegers,
                            new ConcurrentHashMap<>()),
                    namespace == null ? cluster.namespace() : namespace,
                    true);
        }
    }
}
