package dev.pintle.release.internal.api;

import dev.pintle.support.internal.concurrent.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resource types of a cluster, asked for on first use and kept for one operation. Thread-safe. */
public final class Discovery {
    private final ApiClient api;
    private @Nullable ServedTypes catalog;

    public Discovery(ApiClient api) {
        this.api = api;
    }

    public Optional<ResourceType> type(String apiVersion, String kind) {
        return catalog().type(apiVersion, kind);
    }

    /** What serves the objects of an API version that has been removed. Kubernetes has moved some to other groups. */
    public Optional<ResourceType> successor(String apiVersion, String kind) {
        String group = apiVersion.replaceFirst("/?[^/]*$", "");
        return (group.equals("extensions") ? Stream.of("apps", "networking.k8s.io", "policy") : Stream.of(group))
                .flatMap(each -> catalog().typeIn(each, kind).stream())
                .findFirst();
    }

    /** As {@code .Capabilities.APIVersions} has them. */
    public Set<String> apiVersions() {
        return Collections.unmodifiableSet(catalog().apiVersions());
    }

    /** Whether the group version is registered, but its aggregated server does not answer. */
    public boolean isUnavailable(String apiVersion) {
        return catalog().isUnavailable(apiVersion);
    }

    /** To be called when something may have added types. */
    public synchronized void forget() {
        catalog = null;
    }

    /** Returns whether all of these {@code group/version/Kind}s were served in time. */
    public boolean awaitKinds(Set<String> kinds, Duration timeout) {
        return Deadline.after(timeout).poll(Duration.ofSeconds(1), () -> {
            boolean served = apiVersions().containsAll(kinds);
            if (!served) {
                forget();
            }
            return served;
        });
    }

    private synchronized ServedTypes catalog() {
        if (catalog == null) {
            catalog = ServedTypes.read(api);
        }
        return catalog;
    }
}
