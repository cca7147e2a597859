package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;

/** Creates the release's namespace, for {@code --create-namespace}. */
final class NamespaceCreator {
    private NamespaceCreator() {}

    /** A namespace that exists is left alone: applying it would strip the labels that another release has given it. */
    static void createIfMissing(ClusterReader cluster, Applier applier, WriteMethod method) {
        String name = cluster.namespace();
        KubeObject namespace = new KubeObject(
                ResourceType.NAMESPACE,
                JsonValue.EMPTY
                        .with("apiVersion", "v1")
                        .with("kind", "Namespace")
                        .with("metadata", Map.of("name", name, "labels", Map.of("name", name)))
                        .with("spec", Map.of())
                        .with("status", Map.of()));
        JsonValue live = cluster.live(namespace);
        boolean isUnknown = live.equals(ApiClient.UNREADABLE);
        try {
            if (!live.isPresent() || isUnknown) {
                applier.ensure(
                        List.of(namespace),
                        isUnknown ? new WriteMethod.ClientSide() : method,
                        object -> "cannot create the namespace " + name);
            }
        } catch (OperationFailure e) {
            // With rights only inside the namespace, storing the record is the way to find out whether it exists.
            if (!(isUnknown
                    && e.getCause() instanceof ApiFailure refusal
                    && refusal.status() == ApiFailure.FORBIDDEN)) {
                throw e;
            }
        }
    }
}
