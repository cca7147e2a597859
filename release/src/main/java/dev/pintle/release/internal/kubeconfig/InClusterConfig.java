package dev.pintle.release.internal.kubeconfig;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.LocalFiles;
import java.nio.file.Files;
import java.nio.file.Path;

/** The pod that this process may be running in, with its service account. */
public record InClusterConfig(ProcessSettings settings) {
    private static final String HOST = "KUBERNETES_SERVICE_HOST";
    private static final String PORT = "KUBERNETES_SERVICE_PORT";

    public boolean exists() {
        return !settings.environment().variable(HOST).isEmpty()
                && !settings.environment().variable(PORT).isEmpty()
                && Files.isRegularFile(file("token"));
    }

    public String namespace() {
        String own = settings.environment().variable("POD_NAMESPACE");
        return own.isEmpty() ? GoString.text(LocalFiles.read(file("namespace"))).strip() : own;
    }

    /** The pod's cluster and service account. A token flag replaces the account's token, which it does not for a kubeconfig's token file. */
    SelectedContext destination(KubeFlags flags) {
        String host = settings.environment().variable(HOST);
        String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + settings.environment().variable(PORT);
        ClusterEntry cluster = ClusterEntry.at("", server, Files.exists(file("ca.crt")) ? file("ca.crt") : null);
        UserEntry user = flags.token().isEmpty() ? UserEntry.withTokenIn(file("token")) : UserEntry.anonymous();
        return new SelectedContext(cluster.with(flags, settings), user.with(flags));
    }

    private Path file(String name) {
        return settings.serviceAccount().resolve(name);
    }
}
