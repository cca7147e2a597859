package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.connect.Fabric8Transport.Fabric8Gateway;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Lets Pintle use a fabric8 client that you already have. Pintle does not bring fabric8, and needs it only for this class. */
public final class Fabric8Adapter {
    private Fabric8Adapter() {}

    /** The client's server, credentials and namespace. It stays yours to close, after the {@link Releases} that use it. */
    public static ClusterAccess accessThrough(KubernetesClient client) {
        return new ClusterAccess(new Fabric8Gateway(requireNonNull(client)), line -> {});
    }
}
