package dev.pintle.release.internal.kubeconfig;

import java.util.List;

/** What Helm's {@code --kube-*} flags say. Empty means not given. */
public record KubeFlags(
        String kubeconfig,
        String kubeconfigText,
        String context,
        String server,
        String token,
        String caFile,
        String tlsServerName,
        boolean insecure,
        String asUser,
        List<String> asGroups) {
    /** Leaves out the token, and the server, whose URL may hold a password. */
    @Override
    public String toString() {
        return "kubeconfig=" + kubeconfig + ", context=" + context;
    }
}
