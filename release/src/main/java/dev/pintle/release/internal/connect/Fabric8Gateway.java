package dev.pintle.release.internal.connect;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.transport.Transport;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;

/** The way through a caller's own client. */
public record Fabric8Gateway(KubernetesClient client) implements Gateway {
    @Override
    public String namespace() {
        return requireNonNullElse(client.getNamespace(), "default");
    }

    @Override
    public List<String> contexts() {
        return List.of();
    }

    @Override
    public Transport connect() {
        return new Fabric8Transport(client);
    }

    @Override
    public String toString() {
        return "a fabric8 client";
    }
}
