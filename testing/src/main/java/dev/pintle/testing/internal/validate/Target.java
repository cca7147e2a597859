package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.render.KubeVersion;
import java.util.List;

/**
 * Where the objects are to go.
 *
 * @param apiVersions what the user says that the cluster serves, as in {@code .Capabilities.APIVersions}
 */
public record Target(KubeVersion kubeVersion, String namespace, List<String> apiVersions) {
    /** Whether the cluster is Kubernetes 1.{@code minor} or later. */
    boolean isAtLeast(int minor) {
        long major = Long.parseUnsignedLong(kubeVersion.major());
        return major == 1 ? Long.parseUnsignedLong(kubeVersion.minor()) >= minor : major != 0;
    }

    /** What follows a claim that Kubernetes lacks something. It is empty unless the cluster is newer than the table. */
    String mayBeNewer() {
        KubeVersion table = KubeVersion.parse(KindTable.version());
        return isAtLeast(Integer.parseInt(table.minor()) + 1)
                ? " in Kubernetes 1." + table.minor() + ", though it may be newer than that"
                : "";
    }
}
