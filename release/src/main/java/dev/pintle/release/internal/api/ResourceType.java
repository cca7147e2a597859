package dev.pintle.release.internal.api;

import java.util.Set;

/**
 * A kind of object as one version of one API group serves it.
 *
 * @param group empty for the core group
 */
public record ResourceType(
        String group, String version, String kind, String plural, boolean isNamespaced, boolean hasStatus) {
    public static final ResourceType AUTOSCALER =
            new ResourceType("autoscaling", "v1", "HorizontalPodAutoscaler", "horizontalpodautoscalers", true, true);
    public static final ResourceType CONFIG_MAP = new ResourceType("", "v1", "ConfigMap", "configmaps", true, false);
    public static final ResourceType CLAIM =
            new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true, true);
    public static final ResourceType EVENT = new ResourceType("", "v1", "Event", "events", true, false);
    public static final ResourceType REPLICA_SET =
            new ResourceType("apps", "v1", "ReplicaSet", "replicasets", true, true);
    public static final ResourceType NAMESPACE = new ResourceType("", "v1", "Namespace", "namespaces", false, true);
    public static final ResourceType POD = new ResourceType("", "v1", "Pod", "pods", true, true);
    public static final ResourceType SECRET = new ResourceType("", "v1", "Secret", "secrets", true, false);

    /** Other groups under {@code k8s.io}, such as those of gateways and snapshots, come from definitions. */
    private static final Set<String> BUILT_IN_GROUPS = Set.of(
            "admissionregistration.k8s.io",
            "apiextensions.k8s.io",
            "apiregistration.k8s.io",
            "certificates.k8s.io",
            "coordination.k8s.io",
            "discovery.k8s.io",
            "events.k8s.io",
            "flowcontrol.apiserver.k8s.io",
            "networking.k8s.io",
            "node.k8s.io",
            "rbac.authorization.k8s.io",
            "resource.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io");

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public boolean isPod() {
        return group.isEmpty() && kind.equals("Pod");
    }

    public boolean isJob() {
        return group.equals("batch") && kind.equals("Job");
    }

    public boolean isDefinition() {
        return group.equals("apiextensions.k8s.io") && kind.equals("CustomResourceDefinition");
    }

    public boolean isStatefulSet() {
        return group.equals("apps") && kind.equals("StatefulSet");
    }

    /** Whether Kubernetes itself serves the group, and not a definition or an aggregated API server. */
    public boolean isBuiltIn() {
        return !group.contains(".") || BUILT_IN_GROUPS.contains(group);
    }

    public boolean isService() {
        return group.isEmpty() && kind.equals("Service");
    }

    public boolean isSecret() {
        return group.isEmpty() && kind.equals("Secret");
    }

    public boolean isNamespace() {
        return group.isEmpty() && kind.equals("Namespace");
    }

    /** Whether deleting such an object destroys what no chart can bring back: a volume, or the objects inside it. */
    public boolean holdsData() {
        return isDefinition()
                || isNamespace()
                || (group.isEmpty() && (kind.equals("PersistentVolumeClaim") || kind.equals("PersistentVolume")));
    }

    /** With an empty namespace, that of all namespaces. */
    public RequestPath collection(String namespace) {
        RequestPath root = root(group, version);
        return (isNamespaced && !namespace.isEmpty() ? root.child("namespaces").child(namespace) : root).child(plural);
    }

    public static RequestPath root(String group, String version) {
        return group.isEmpty() ? RequestPath.of("api", version) : RequestPath.of("apis", group, version);
    }

    /** As Helm's messages name it. */
    @Override
    public String toString() {
        return group + "/" + version + ", Kind=" + kind;
    }
}
