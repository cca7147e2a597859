package dev.pintle.release;

import dev.pintle.chart.Chart;

/** A request to install a chart as a new release. */
public final class Install extends ChartRollout<Install> {
    boolean replaces;

    private Install(String name, Chart chart) {
        super(name, chart);
    }

    private Install(Install other) {
        super(other);
        replaces = other.replaces;
    }

    /** Installs the chart as a release of that name. */
    public static Install of(String name, Chart chart) {
        return new Install(name, chart);
    }

    /** Whether the name may be that of a release whose last revision is failed or uninstalled. */
    public Install replace(boolean replace) {
        return with(copy -> copy.replaces = replace);
    }

    /** Whether the chart's {@code crds/} also replace those that the cluster has. If not, a warning says when they differ. */
    public Install upgradeCrds(boolean upgrade) {
        return with(copy -> copy.upgradesCrds = upgrade);
    }

    @Override
    Install copy() {
        return new Install(this);
    }
}
