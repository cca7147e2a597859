package dev.pintle.chart.internal.sourcemap;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Where the commonest fields of Kubernetes objects belong. It decides between repairs that look equally regular. */
final class KubernetesKeys {
    private static final int MISPLACED = 3;

    /** Each line has some parents, and then their usual keys. The top of a document is {@code ^}. */
    private static final String TABLE = """
            ^: apiVersion kind metadata spec data stringData type rules subjects roleRef webhooks automountServiceAccountToken imagePullSecrets secrets
            metadata: name namespace labels annotations
            containers initContainers: name image imagePullPolicy command args env envFrom ports resources securityContext volumeMounts livenessProbe readinessProbe startupProbe lifecycle workingDir
            env: name value valueFrom
            valueFrom: fieldRef secretKeyRef configMapKeyRef resourceFieldRef
            secretKeyRef configMapKeyRef: name key optional
            fieldRef: fieldPath apiVersion
            ports: name port containerPort targetPort nodePort hostPort protocol appProtocol
            volumeMounts: name mountPath subPath readOnly mountPropagation
            volumes: name configMap secret emptyDir hostPath persistentVolumeClaim projected csi downwardAPI
            livenessProbe readinessProbe startupProbe: httpGet exec tcpSocket grpc initialDelaySeconds periodSeconds timeoutSeconds failureThreshold successThreshold
            httpGet: path port scheme host httpHeaders
            roleRef subjects: apiGroup kind name namespace
            template: metadata spec
            """;

    private static final Set<String> MAPS =
            Set.of("metadata", "spec", "labels", "annotations", "selector", "matchLabels", "data", "securityContext");
    private static final Set<String> LISTS = Set.of(
            "containers",
            "initContainers",
            "env",
            "ports",
            "volumes",
            "volumeMounts",
            "rules",
            "subjects",
            "args",
            "command",
            "verbs");
    private static final Set<String> LABELS = Set.of("labels", "annotations", "matchLabels");
    private static final Set<String> NEVER_LABELS =
            Set.of("labels", "annotations", "namespace", "spec", "metadata", "template");
    private static final Map<String, Set<String>> KEYS = read();

    private KubernetesKeys() {}

    static int cost(String parent, String key) {
        Set<String> usual = KEYS.get(parent.isEmpty() ? "^" : parent);
        boolean fits = usual != null
                ? usual.contains(key)
                : LABELS.contains(parent) ? !NEVER_LABELS.contains(key) : !(parent.equals("spec") && key.contains("/"));
        return fits ? 0 : MISPLACED;
    }

    static int costOfOpening(String key, boolean asList) {
        return (asList ? MAPS : LISTS).contains(key) ? MISPLACED : 0;
    }

    private static Map<String, Set<String>> read() {
        Map<String, Set<String>> keys = new HashMap<>();
        TABLE.lines()
                .map(line -> GoString.split(line, ": "))
                .forEach(halves -> GoString.split(halves.get(0), " ")
                        .forEach(parent -> keys.put(parent, Set.copyOf(GoString.split(halves.get(1), " ")))));
        return Map.copyOf(keys);
    }
}
