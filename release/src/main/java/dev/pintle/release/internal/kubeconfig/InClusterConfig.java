package dev.pintle.release.internal.kubeconfig;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.process.LocalFiles;
import java.nio.file.Files;
import java.nio.file.Path;

/** The pod that this process may be running in, with its service account. */
public record InClusterConfig(ProcessSettings surroundings) {
    private static final String HOST = "KUBERNETES_SERVICE_HOST";
    private static final String PORT = "KUBERNETES_SERVICE_PORT";

    public boolean exists() {
        return !surroundings.environment().variable(HOST).isEmpty()
                && !surroundings.environment().variable(PORT).isEmpty()
                && Files.isRegularFile(file("token"));
    }

    public String namespace() {
        String own = surroundings.environment().variable("POD_NAMESPACE");
        return own.isEmpty() ? GoString.text(LocalFiles.read(file("namespace"))).strip() : own;
    }

    /** A token that is given replaces the account's, unlike a kubeconfig's token file. */
    SelectedContext destination(KubeFlags flags) {
        String host = surroundings.environment().variable(HOST);
        String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + surroundings.environment().variable(PORT);
        ClusterEntry cluster = ClusterEntry.at("", server, Files.exists(file("ca.crt")) ? file("ca.crt") : null);
        UserEntry user = flags.token().isEmpty() ? UserEntry.withTokenIn(file("token")) : UserEntry.anonymous();
        return new SelectedContext(cluster.with(flags, surroundings), user.with(flags));
    }

    private Path file(String name) {
        return surroundings.serviceAccount().resolve(name);
    }
}
