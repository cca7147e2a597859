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

/** Connects to the cluster that the kubeconfig, the flags or the pod name. */
public record KubeconfigGateway(ProcessSettings process, KubeFlags overrides) implements Gateway {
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
        return new ClusterTransport(SelectedContext.choose(overrides, process), process);
    }

    @Override
    public List<String> contexts() {
        return Kubeconfig.load(overrides, process).contextNames();
    }

    @Override
    public String toString() {
        return overrides.toString();
    }

    private String configuredNamespace() {
        Kubeconfig config = Kubeconfig.load(overrides, process);
        Optional<Kubeconfig.Context> context = config.context(config.contextName(overrides));
        String namespace = context.isPresent() ? context.get().namespace() : "";
        InClusterConfig pod = new InClusterConfig(process);
        return namespace.isEmpty() && pod.exists() ? pod.namespace() : namespace;
    }
}
