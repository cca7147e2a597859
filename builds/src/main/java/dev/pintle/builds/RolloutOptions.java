package dev.pintle.builds;

import dev.pintle.library.Pintle;
import dev.pintle.release.Upgrade;

/** What an upgrade and its plan both depend on. The booleans are the command line's flags of those names. */
public record RolloutOptions(
        PackagedCharts charts,
        ValuesOptions values,
        boolean createNamespace,
        boolean deleteData,
        boolean skipPreflight,
        boolean recreateImmutable) {
    Upgrade request(Pintle pintle, BuildChart chart, String releaseName) {
        return Upgrade.of(releaseName, charts.load(pintle, chart))
                .installIfAbsent(true)
                .values(values.of(pintle, chart))
                .rendering(values::configureAdvice)
                .createNamespace(createNamespace)
                .deleteData(deleteData)
                .preflight(!skipPreflight)
                .recreateImmutable(recreateImmutable);
    }
}
