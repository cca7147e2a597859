package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Values;
import dev.pintle.release.internal.plan.ChartOptions;
import dev.pintle.release.internal.plan.UpgradePlanner;
import java.util.OptionalInt;

/** A request to bring a release to a chart and values. */
public final class Upgrade extends ChartRollout<Upgrade> {
    /** What becomes of the values that the release has. */
    public enum EarlierValues {
        /** They stay if the upgrade gives none, and are dropped otherwise. */
        KEEP_UNLESS_GIVEN,
        /** They are dropped. */
        RESET,
        /** The new ones are laid over them, and the old chart's defaults stay too. */
        REUSE,
        /** The new ones are laid over them, and the defaults are the new chart's. */
        RESET_THEN_REUSE
    }

    EarlierValues earlierValues = EarlierValues.KEEP_UNLESS_GIVEN;
    boolean installsIfAbsent;
    boolean skipsUnchanged;

    private Upgrade(String name, Chart chart) {
        super(name, chart);
    }

    private Upgrade(Upgrade other) {
        super(other);
        earlierValues = other.earlierValues;
        installsIfAbsent = other.installsIfAbsent;
        skipsUnchanged = other.skipsUnchanged;
    }

    /** Upgrades the release of that name to the chart. */
    public static Upgrade of(String name, Chart chart) {
        return new Upgrade(name, chart);
    }

    /** What becomes of the values of the last release. By default they are kept unless others are given. */
    public Upgrade earlierValues(EarlierValues policy) {
        return with(copy -> copy.earlierValues = requireNonNull(policy));
    }

    /** Whether a release that does not exist, or is uninstalled, is installed. */
    public Upgrade installIfAbsent(boolean install) {
        return with(copy -> copy.installsIfAbsent = install);
    }

    /**
     * Whether nothing is stored and no hook is run if the release is deployed, and its chart, values, manifest and live objects
     * all agree with the request. The upgrade then returns the deployed revision, after a {@link ReleaseEvent.Skipped}.
     */
    public Upgrade skipUnchanged(boolean skip) {
        return with(copy -> copy.skipsUnchanged = skip);
    }

    /** Whether the chart's {@code crds/} are applied first. If not, a warning says when they differ from the cluster's. */
    public Upgrade upgradeCrds(boolean upgrade) {
        return with(copy -> copy.upgradesCrds = upgrade);
    }

    /** Whether the objects that a failed upgrade created are deleted. */
    public Upgrade cleanupOnFailure(boolean cleanUp) {
        return with(copy -> copy.cleansUp = cleanUp);
    }

    /**
     * Whether a PersistentVolumeClaim, PersistentVolume, Namespace or CustomResourceDefinition that the new revision no
     * longer has is deleted, as in Helm. By default it stays, and a {@link ReleaseEvent.Kept} says so.
     */
    public Upgrade deleteData(boolean delete) {
        return with(copy -> copy.deletesData = delete);
    }

    /** How many revisions are kept, and all if it is zero. By default, as {@link Releases.Builder#maxHistory} says. */
    public Upgrade maxHistory(int revisions) {
        return with(copy -> copy.maxHistory = OptionalInt.of(revisions));
    }

    UpgradePlanner.Options upgradeOptions(ChartOptions chartOptions) {
        return new UpgradePlanner.Options(
                chartOptions,
                installsIfAbsent,
                this::valuesAfter,
                earlierValues == EarlierValues.REUSE,
                skipsUnchanged);
    }

    /** What the new revision stores as the user's values. */
    private Values valuesAfter(Values earlier) {
        return switch (earlierValues) {
            case KEEP_UNLESS_GIVEN -> values.equals(Values.empty()) ? earlier : values;
            case RESET -> values;
            case REUSE, RESET_THEN_REUSE -> values.over(earlier);
        };
    }

    @Override
    Upgrade copy() {
        return new Upgrade(this);
    }
}
