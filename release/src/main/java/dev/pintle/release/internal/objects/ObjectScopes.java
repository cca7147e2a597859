package dev.pintle.release.internal.objects;

import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells the namespace of an object whose manifest has not been resolved against a cluster. */
public final class ObjectScopes {
    /** Kubernetes' own kinds that have no namespace, by group. */
    private static final Map<String, Set<String>> CLUSTER_WIDE = Map.ofEntries(
            Map.entry("", Set.of("ComponentStatus", "Namespace", "Node", "PersistentVolume")),
            Map.entry(
                    "admissionregistration.k8s.io",
                    Set.of(
                            "MutatingAdmissionPolicy",
                            "MutatingAdmissionPolicyBinding",
                            "MutatingWebhookConfiguration",
                            "ValidatingAdmissionPolicy",
                            "ValidatingAdmissionPolicyBinding",
                            "ValidatingWebhookConfiguration")),
            Map.entry("apiextensions.k8s.io", Set.of("CustomResourceDefinition")),
            Map.entry("apiregistration.k8s.io", Set.of("APIService")),
            Map.entry("certificates.k8s.io", Set.of("CertificateSigningRequest", "ClusterTrustBundle")),
            Map.entry("flowcontrol.apiserver.k8s.io", Set.of("FlowSchema", "PriorityLevelConfiguration")),
            Map.entry("networking.k8s.io", Set.of("IngressClass", "IPAddress", "ServiceCIDR")),
            Map.entry("node.k8s.io", Set.of("RuntimeClass")),
            Map.entry("policy", Set.of("PodSecurityPolicy")),
            Map.entry("rbac.authorization.k8s.io", Set.of("ClusterRole", "ClusterRoleBinding")),
            Map.entry("resource.k8s.io", Set.of("DeviceClass", "DeviceTaintRule", "ResourceSlice")),
            Map.entry("scheduling.k8s.io", Set.of("PriorityClass")),
            Map.entry(
                    "storage.k8s.io",
                    Set.of("CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass")));

    private final Optional<Discovery> discovery;
    private final List<ResourceType> defined;

    /**
     * A kind that neither source knows has a namespace, unless it is one of Kubernetes' own that have none.
     *
     * @param discovery empty if no cluster may be asked
     * @param documents the definitions among them give the scopes of their kinds
     */
    public ObjectScopes(Optional<Discovery> discovery, List<JsonValue> documents) {
        this.discovery = discovery;
        this.defined = CrdTypes.typesIn(documents);
    }

    /** The document with the default namespace if it names none and its kind has one, and with none if its kind has none. */
    public JsonValue placed(JsonValue document, String defaultNamespace) {
        if (!isNamespaced(document.text("apiVersion"), document.text("kind"))) {
            return document.withoutAt("metadata", "namespace");
        }
        return document.text("metadata", "namespace").isEmpty()
                ? document.withAt(defaultNamespace, "metadata", "namespace")
                : document;
    }

    private boolean isNamespaced(String apiVersion, String kind) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        return !CLUSTER_WIDE.getOrDefault(group, Set.of()).contains(kind)
                && defined.stream()
                        .filter(type ->
                                type.group().equals(group) && type.kind().equals(kind))
                        .findFirst()
                        .or(() -> discovery
                                .filter(cluster -> group.contains("."))
                                .flatMap(cluster -> cluster.type(apiVersion, kind)))
                        .map(ResourceType::isNamespaced)
                        .orElse(true);
    }
}
