package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.kubeconfig.InClusterConfig;
import dev.pintle.release.internal.kubeconfig.KubeFlags;
import dev.pintle.release.internal.kubeconfig.Kubeconfig;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;

/** The way into this package. */
public record KubeconfigGateway(ProcessSettings surroundings, KubeFlags overrides) implements Gateway {
    /** Never fails, and loads nothing that has to do with the network, since even {@code template} asks. */
    @Override
    public String namespace() {
        try {
            String found = configuredNamespace();
            return found.isEmpty() ? "default" : found;
        } catch (OperationFailure e) {
            return "default";
        }
    }

    @Override
    public Transport connect() {
        return ClusterTransport.to(SelectedContext.choose(overrides, surroundings), surroundings);
    }

    @Override
    public List<String> contexts() {
        return Kubeconfig.load(overrides, surroundings).contextNames();
    }

    @Override
    public String toString() {
        return overrides.toString();
    }

    private String configuredNamespace() {
        Kubeconfig config = Kubeconfig.load(overrides, surroundings);
        Optional<Kubeconfig.Context> context = config.context(config.contextName(overrides));
        String namespace = context.isPresent() ? context.get().namespace() : "";
        InClusterConfig pod = new InClusterConfig(surroundings);
        return namespace.isEmpty() && pod.exists() ? pod.namespace() : namespace;
    }
}
