package dev.pintle.release.internal.plan;

import dev.pintle.chart.Chart;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What an install or an upgrade is told about its chart.
 *
 * @param rendering sets what the cluster and the release do not decide
 * @param isClientOnly whether this is a dry run in which {@code lookup} finds nothing, and an install asks no cluster
 * @param undoesFailure whether a failed install is uninstalled, and a failed upgrade rolled back
 * @param keepsIntegers whether the values that are stored and reused keep their integers, which in Helm become floats
 */
public record ChartOptions(
        RolloutOptions rollout,
        Chart chart,
        Values values,
        Map<String, String> labels,
        Consumer<RenderRequest.Builder> rendering,
        Assumptions assumptions,
        Crds crds,
        boolean isClientOnly,
        boolean hidesSecrets,
        boolean createsNamespace,
        boolean undoesFailure,
        boolean keepsIntegers) {
    /** What is done with the chart's {@code crds/}. */
    public enum Crds {
        SKIP,
        INSTALL_MISSING,
        UPGRADE
    }

    /**
     * What a diff takes for granted, whatever the cluster says. A real change assumes nothing.
     *
     * @param objectsAreValid whether the cluster is trusted to know every kind, and to have no object in the way
     * @param kubeVersion empty for the cluster's
     * @param apiVersions served besides the cluster's
     */
    public record Assumptions(boolean objectsAreValid, String kubeVersion, Set<String> apiVersions) {
        public static final Assumptions NONE = new Assumptions(false, "", Set.of());

        public void setKubeVersion(RenderRequest.Builder render) {
            if (!kubeVersion.isEmpty()) {
                render.kubeVersion(kubeVersion);
            }
        }
    }

    public ChangeOptions change() {
        return rollout.change();
    }

    public void requireConsistent() {
        if (hidesSecrets && !change().isDryRun()) {
            throw new OperationFailure("hiding Kubernetes secrets requires a dry-run mode");
        }
    }

    /** The same, with what a revision takes over from the ones before it. */
    ChartOptions with(Values allValues, Map<String, String> allLabels, Consumer<RenderRequest.Builder> more) {
        return new ChartOptions(
                rollout,
                chart,
                allValues,
                allLabels,
                rendering.andThen(more),
                assumptions,
                crds,
                isClientOnly,
                hidesSecrets,
                createsNamespace,
                undoesFailure,
                keepsIntegers);
    }
}
