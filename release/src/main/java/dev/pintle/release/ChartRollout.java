package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Chart;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A change that renders a chart.
 *
 * @param <T> the request's own type
 */
public abstract sealed class ChartRollout<T extends ChartRollout<T>> extends Rollout<T> permits Install, Upgrade {
    final Chart chart;
    Values values = Values.empty();
    Map<String, String> labels = Map.of();
    Consumer<RenderRequest.Builder> renderOptions = request -> {};

    boolean undoesFailure;
    boolean hidesSecrets;
    boolean createsNamespace;
    boolean installsCrds = true;
    boolean upgradesCrds;

    ChartRollout(String name, Chart chart) {
        super(name);
        this.chart = requireNonNull(chart);
    }

    ChartRollout(ChartRollout<?> other) {
        super(other);
        chart = other.chart;
        values = other.values;
        labels = other.labels;
        renderOptions = other.renderOptions;
        undoesFailure = other.undoesFailure;
        hidesSecrets = other.hidesSecrets;
        createsNamespace = other.createsNamespace;
        installsCrds = other.installsCrds;
        upgradesCrds = other.upgradesCrds;
    }

    /** The user's values, which override the chart's own. */
    public T values(Values given) {
        return with(copy -> copy.values = given.forChart(chart));
    }

    /**
     * Labels for the release record. An upgrade adds them to those of the last revision, and there the value {@code
     * "null"} removes one.
     *
     * @throws ReleaseException for a name that Helm uses itself
     */
    public T labels(Map<String, String> given) {
        if (StoredRevision.SYSTEM_LABELS.stream().anyMatch(given::containsKey)) {
            throw new ReleaseException(
                    "user supplied labels contains system reserved label name. System labels: ["
                            + String.join(" ", StoredRevision.SYSTEM_LABELS) + "]",
                    null);
        }
        return with(copy -> copy.labels = Map.copyOf(given));
    }

    /**
     * Sets the options of rendering, such as schema validation or subchart notes. The name, namespace, revision,
     * values and capabilities are set afterwards. A {@code Lookup} takes the place of the one that asks the cluster.
     */
    public T rendering(Consumer<RenderRequest.Builder> options) {
        return with(copy -> copy.renderOptions = requireNonNull(options));
    }

    /** Whether objects that exist are adopted even if they belong to nobody, or to another release. */
    public T takeOwnership(boolean take) {
        return with(copy -> copy.takesOwnership = take);
    }

    /** Whether a failed install deletes what it has created, and a failed upgrade is rolled back. It implies waiting. */
    public T rollbackOnFailure(boolean undo) {
        return with(copy -> copy.undoesFailure = undo);
    }

    /** Whether the manifest of a dry run leaves out the content of Secrets. */
    public T hideSecrets(boolean hide) {
        return with(copy -> copy.hidesSecrets = hide);
    }

    /** Whether installing creates the release's namespace. One that exists is left as it is. */
    public T createNamespace(boolean create) {
        return with(copy -> copy.createsNamespace = create);
    }

    /** Whether installing first creates what the cluster lacks of the chart's {@code crds/}. It does by default. */
    public T crds(boolean install) {
        return with(copy -> copy.installsCrds = install);
    }

    /** The request's own options of rendering override the defaults. */
    ChartOptions chartOptions(
            Consumer<RenderRequest.Builder> renderDefaults,
            int defaultMaxHistory,
            boolean keepsIntegers,
            ChartOptions.Assumptions assumptions) {
        ChartOptions.Crds ifNotUpgraded = installsCrds ? ChartOptions.Crds.INSTALL_MISSING : ChartOptions.Crds.SKIP;
        return new ChartOptions(
                rolloutOptions(undoesFailure, defaultMaxHistory),
                chart,
                values,
                labels,
                renderDefaults.andThen(renderOptions),
                assumptions,
                upgradesCrds ? ChartOptions.Crds.UPGRADE : ifNotUpgraded,
                dryRun == DryRun.CLIENT,
                hidesSecrets,
                createsNamespace,
                undoesFailure,
                keepsIntegers);
    }
}
