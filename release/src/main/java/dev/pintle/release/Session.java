package dev.pintle.release;

import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Throttle;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.storage.ClusterStorage;
import dev.pintle.release.internal.storage.MemoryStorage;
import dev.pintle.release.internal.storage.Storage;
import dev.pintle.release.internal.wait.LegacyWaiter;
import dev.pintle.release.internal.wait.StatusWaiter;
import dev.pintle.release.internal.wait.Waiter;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one operation works with. It connects on first use, since a client-side dry run needs no cluster. */
final class Session {
    /** What outlasts an operation. */
    record Setup(
            Connection connection,
            Throttle throttle,
            StorageDriver driver,
            MemoryStorage memory,
            Clock clock,
            Consumer<ReleaseEvent> listener) {}

    private final Setup setup;
    private final String namespace;
    private final Set<String> warned = new HashSet<>();
    private @Nullable ApiClient api;
    private @Nullable Discovery discovery;

    Session(Setup setup, String namespace) {
        this.setup = setup;
        this.namespace = namespace;
    }

    String namespace() {
        return namespace;
    }

    Clock clock() {
        return setup.clock();
    }

    String now() {
        return Timestamps.now(clock());
    }

    synchronized ApiClient api() {
        if (api == null) {
            api = new ApiClient(setup.connection().transport(), setup.throttle(), this::warn);
        }
        return api;
    }

    synchronized Discovery discovery() {
        if (discovery == null) {
            discovery = new Discovery(api());
        }
        return discovery;
    }

    Storage storage() {
        return switch (setup.driver()) {
            case SECRET -> new ClusterStorage(api(), ResourceType.SECRET);
            case CONFIG_MAP -> new ClusterStorage(api(), ResourceType.CONFIG_MAP);
            case MEMORY -> setup.memory();
        };
    }

    Records records() {
        return new Records(storage(), namespace, clock(), this::warn);
    }

    History history(String name) {
        ReleaseNames.require(name);
        return records().history(name);
    }

    ManifestReader manifests() {
        return new ManifestReader(discovery(), namespace);
    }

    /** The objects of a manifest. A failure starts with Helm's words for whose manifest it is. */
    List<KubeObject> objects(String manifest, String whose) {
        try {
            return manifests().read(manifest);
        } catch (OperationFailure e) {
            throw e.during("unable to build kubernetes objects from " + whose);
        }
    }

    Waiter waiter(WaitStrategy strategy, Duration timeout) {
        return strategy == WaitStrategy.LEGACY
                ? new LegacyWaiter(api(), discovery(), timeout)
                : new StatusWaiter(api(), discovery(), clock(), timeout);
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
