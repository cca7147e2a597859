package dev.pintle.release.internal.patch;

import java.util.Set;

/** The built-in kinds, whose lists the API server can merge item by item. */
public final class StrategicMerge {
    /** The groups whose Go types are compiled into Helm: those of CRDs too, but not that of APIService. */
    private static final Set<String> BUILT_IN_GROUPS = Set.of(
            "",
            "admissionregistration.k8s.io",
            "apiextensions.k8s.io",
            "apps",
            "authentication.k8s.io",
            "authorization.k8s.io",
            "autoscaling",
            "batch",
            "certificates.k8s.io",
            "coordination.k8s.io",
            "discovery.k8s.io",
            "events.k8s.io",
            "extensions",
            "flowcontrol.apiserver.k8s.io",
            "internal.apiserver.k8s.io",
            "networking.k8s.io",
            "node.k8s.io",
            "policy",
            "rbac.authorization.k8s.io",
            "resource.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io",
            "storagemigration.k8s.io");

    private StrategicMerge() {}

    /** False where Helm sends a JSON merge patch. Old servers have PodSecurityPolicy, but Helm no longer knows it. */
    public static boolean appliesTo(String group, String kind) {
        return BUILT_IN_GROUPS.contains(group) && !kind.equals("PodSecurityPolicy");
    }
}
