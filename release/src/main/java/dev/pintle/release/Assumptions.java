package dev.pintle.release;

import dev.pintle.chart.RenderRequest;
import java.util.Set;

/**
 * What a preview takes for granted, whatever the cluster says. A real change assumes nothing.
 *
 * @param objectsAreValid whether the cluster is trusted to know every kind, and to have no object in the way
 * @param kubeVersion empty for the cluster's
 * @param apiVersions served besides the cluster's
 */
record Assumptions(boolean objectsAreValid, String kubeVersion, Set<String> apiVersions) {
    static final Assumptions NONE = new Assumptions(false, "", Set.of());

    void setKubeVersion(RenderRequest.Builder render) {
        if (!kubeVersion.isEmpty()) {
            render.kubeVersion(kubeVersion);
        }
    }
}
