package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;

/** The cluster and the user that kubeconfigs, flags and the pod add up to. */
public record SelectedContext(ClusterEntry cluster, UserEntry user) {
    /** Chooses the cluster and the user. Where Helm would fall back on {@code localhost:8080}, this fails. */
    public static SelectedContext choose(KubeFlags flags, ProcessSettings process) {
        Kubeconfig config = Kubeconfig.load(flags, process);
        Kubeconfig.Context context = context(config, flags);
        ClusterEntry cluster = config.cluster(context.cluster()).with(flags, process);
        InClusterConfig pod = new InClusterConfig(process);
        if (!cluster.server().isEmpty()) {
            return new SelectedContext(cluster, config.user(context.user()).with(flags));
        } else if (pod.exists()) {
            return pod.destination(flags);
        } else if (!config.hasFiles()) {
            throw new OperationFailure("no configuration has been provided: there is no kubeconfig at "
                    + String.join(" or ", Kubeconfig.candidates(process)) + "; set KUBECONFIG to the path of one");
        } else if (config.contextName(flags).isEmpty()) {
            throw new OperationFailure(
                    "no configuration has been provided: the kubeconfig has no current-context" + choices(config));
        }
        throw Kubeconfig.invalid("no server found for cluster \"" + context.cluster() + "\" of context \""
                + config.contextName(flags) + "\"");
    }

    private static Kubeconfig.Context context(Kubeconfig config, KubeFlags flags) {
        String name = config.contextName(flags);
        Optional<Kubeconfig.Context> context = config.context(name);
        if (context.isPresent() || name.isEmpty()) {
            return context.orElse(new Kubeconfig.Context("", "", ""));
        }
        throw flags.context().isEmpty()
                ? Kubeconfig.invalid("context was not found for specified context: " + name + choices(config))
                : new OperationFailure("context \"" + name + "\" does not exist" + choices(config));
    }

    private static String choices(Kubeconfig config) {
        List<String> names = config.contextNames();
        return names.isEmpty() ? "" : "; the contexts are " + String.join(", ", names);
    }
}
