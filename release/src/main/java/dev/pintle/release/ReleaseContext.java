package dev.pintle.release;

import dev.pintle.chart.SchemaFetcher;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Throttle;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.ClusterStorage;
import dev.pintle.release.internal.storage.Database;
import dev.pintle.release.internal.storage.MemoryStorage;
import dev.pintle.release.internal.storage.SqlStorage;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one operation works with. It connects on first use, since a client-side dry run needs no cluster. */
final class ReleaseContext {
    /** What outlasts an operation. */
    record Setup(
            Connection connection,
            Throttle throttle,
            StorageDriver driver,
            MemoryStorage memory,
            @Nullable Database database,
            int maxHistory,
            Clock clock,
            Duration patience,
            SchemaFetcher schemaFetcher,
            Consumer<ReleaseEvent> listener) {}

    private final Setup setup;
    private final String namespace;
    private final Set<String> warned = new HashSet<>();
    private final Rejections rejections = new Rejections();
    private volatile Runnable guard = () -> {};
    private @Nullable ApiClient api;
    private @Nullable Discovery discovery;

    ReleaseContext(Setup setup, String namespace) {
        this.setup = setup;
        this.namespace = namespace;
    }

    String namespace() {
        return namespace;
    }

    Clock clock() {
        return setup.clock();
    }

    SchemaFetcher schemaFetcher() {
        return setup.schemaFetcher();
    }

    int maxHistory() {
        return setup.maxHistory();
    }

    Duration patience() {
        return setup.patience();
    }

    /** Whether a record must fit in an object of the cluster. */
    boolean limitsRecordSize() {
        return setup.database() == null && setup.driver() != StorageDriver.MEMORY;
    }

    /** It runs before each request from now on, and throws once the operation has lost its hold. */
    void guardRequests(Runnable newGuard) {
        guard = newGuard;
    }

    void requireHold() {
        guard.run();
    }

    String now() {
        return Timestamps.now(clock());
    }

    synchronized ApiClient api() {
        if (api == null) {
            api = new ApiClient(setup.connection().transport(), setup.throttle(), this::warn, this::beforeRequest);
        }
        return api;
    }

    private void beforeRequest() {
        setup.connection().requireOpen();
        requireHold();
    }

    synchronized Discovery discovery() {
        if (discovery == null) {
            discovery = new Discovery(api());
        }
        return discovery;
    }

    Storage storage() {
        return storage(this::api, this::requireHold);
    }

    /** For the heartbeat, which no rate limit may hold up. */
    Storage urgentStorage() {
        return storage(() -> api().urgent(), () -> {});
    }

    private Storage storage(Supplier<ApiClient> client, Runnable beforeStatement) {
        Database database = setup.database();
        if (database != null) {
            return new SqlStorage(database, beforeStatement);
        }
        return switch (setup.driver()) {
            case SECRET -> new ClusterStorage(client.get(), ResourceType.SECRET);
            case CONFIG_MAP -> new ClusterStorage(client.get(), ResourceType.CONFIG_MAP);
            case MEMORY -> setup.memory();
        };
    }

    Rejections rejections() {
        return rejections;
    }

    Applier applier() {
        return applier(outcome -> {});
    }

    Applier applier(Consumer<Applier.Outcome> listener) {
        return new Applier(api(), discovery(), listener.andThen(this::report));
    }

    private void report(Applier.Outcome outcome) {
        OperationFailure failure = outcome.failure();
        if (failure == null) {
            tell(new ReleaseEvent.Progressed(ObjectId.of(outcome.object().body()), ObjectState.APPLIED, ""));
        } else if (!ApiFailure.meansUnreachable(failure)) {
            rejections.add(outcome.object().body(), failure);
        }
    }

    Pruner pruner(String release) {
        return new Pruner(this, ownership(release));
    }

    Remover remover() {
        return new Remover(
                api(),
                object -> tell(new ReleaseEvent.Progressed(ObjectId.of(object.body()), ObjectState.DELETED, "")));
    }

    Records records() {
        return new Records(storage(), namespace, clock(), this::warn);
    }

    History history(String name) {
        ReleaseNames.require(name);
        return records().history(name);
    }

    ManifestReader manifests() {
        return new ManifestReader(discovery(), namespace, rejections::add);
    }

    /** The objects that a revision is to have, for which the given objects and its hooks may define types. */
    List<KubeObject> objectsToApply(Release release, List<JsonValue> earlier, String whose) {
        return built(
                whose,
                () -> manifests()
                        .read(
                                release.manifest(),
                                Stream.concat(
                                                earlier.stream(),
                                                release.hooks().stream()
                                                        .filter(hook ->
                                                                hook.kind().equals("CustomResourceDefinition"))
                                                        .flatMap(hook ->
                                                                ManifestReader.documents(hook.manifest()).stream()))
                                        .toList()));
    }

    /** The objects of a hook that can exist. A malformed hook has none, and fails only when it is run. */
    List<KubeObject> objectsOf(Hook hook) {
        try {
            return new ManifestReader(discovery(), namespace).readStored(hook.manifest(), gone -> {});
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return List.of();
        }
    }

    Ownership ownership(String release) {
        return new Ownership(release, namespace);
    }

    /** The objects of a stored manifest, as the cluster serves them today. */
    List<KubeObject> objects(String manifest, String whose) {
        return built(whose, () -> manifests().readStored(manifest, this::warn));
    }

    /** A failure starts with Helm's words for whose manifest it is. */
    private static List<KubeObject> built(String whose, Supplier<List<KubeObject>> reading) {
        try {
            return reading.get();
        } catch (OperationFailure e) {
            throw e.during("unable to build kubernetes objects from " + whose);
        }
    }

    Waiter waiter(WaitStrategy strategy, Duration timeout) {
        return new WaitReporter(this, strategy, timeout);
    }

    /** The listener is called by one thread at a time. */
    void tell(ReleaseEvent event) {
        synchronized (warned) {
            setup.listener().accept(event);
        }
    }

    void warn(String message) {
        synchronized (warned) {
            if (warned.add(message)) {
                tell(new ReleaseEvent.Warned(message));
            }
        }
    }
}
