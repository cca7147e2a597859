package dev.pintle.chart.internal.manifest;

import java.util.List;

/** The order in which Helm installs kinds. Those it does not know go last, by name. */
public final class InstallOrder {
    private static final List<String> KINDS = List.of(
            "PriorityClass",
            "Namespace",
            "NetworkPolicy",
            "ResourceQuota",
            "LimitRange",
            "PodSecurityPolicy",
            "PodDisruptionBudget",
            "ServiceAccount",
            "Secret",
            "SecretList",
            "ConfigMap",
            "StorageClass",
            "PersistentVolume",
            "PersistentVolumeClaim",
            "CustomResourceDefinition",
            "ClusterRole",
            "ClusterRoleList",
            "ClusterRoleBinding",
            "ClusterRoleBindingList",
            "Role",
            "RoleList",
            "RoleBinding",
            "RoleBindingList",
            "Service",
            "DaemonSet",
            "Pod",
            "ReplicationController",
            "ReplicaSet",
            "Deployment",
            "HorizontalPodAutoscaler",
            "StatefulSet",
            "Job",
            "CronJob",
            "IngressClass",
            "Ingress",
            "APIService",
            "MutatingWebhookConfiguration",
            "ValidatingWebhookConfiguration");

    private InstallOrder() {}

    public static List<String> kinds() {
        return KINDS;
    }

    static int compare(Document a, Document b) {
        // Unsigned, so that the -1 of an unknown kind is the highest rank.
        int order = Integer.compareUnsigned(KINDS.indexOf(a.kind()), KINDS.indexOf(b.kind()));
        return order != 0 ? order : a.kind().compareTo(b.kind());
    }
}
