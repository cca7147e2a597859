package dev.pintle.builds;

import dev.pintle.library.Pintle;
import dev.pintle.release.Release;
import dev.pintle.release.WaitStrategy;
import java.time.Duration;

/**
 * Upgrades each release to its packaged chart, or installs it.
 *
 * @param waits whether it waits until the objects are ready
 * @param timeout for each hook and each wait
 */
public record UpgradeStep(
        ReleaseOptions release, RolloutOptions rollout, boolean rollbackOnFailure, boolean waits, Duration timeout)
        implements ReleaseStep {
    @Override
    public void run(Pintle pintle, BuildChart chart) {
        Release result = pintle.releases()
                .upgrade(rollout.request(pintle, chart, release.nameOf(chart))
                        .rollbackOnFailure(rollbackOnFailure)
                        .waitStrategy(waits ? WaitStrategy.WATCHER : WaitStrategy.HOOK_ONLY)
                        .timeout(timeout));
        chart.log.info("Release " + result.name() + " in " + result.namespace() + " is at revision " + result.revision()
                + ", with " + result.chartName() + " " + result.chartVersion());
    }
}
