package dev.pintle.builds;

import dev.pintle.library.Pintle;
import dev.pintle.release.Uninstall;
import dev.pintle.release.WaitStrategy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Removes each release, the last first. One that does not exist is no error.
 *
 * @param waits whether it waits until the objects are gone
 * @param timeout for each hook and each wait
 */
public record UninstallStep(ReleaseOptions release, boolean waits, Duration timeout) implements ReleaseStep {
    @Override
    public List<BuildChart> select(List<BuildChart> all) {
        List<BuildChart> charts = new ArrayList<>(release.select(all));
        Collections.reverse(charts);
        return charts;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) {
        String name = release.nameOf(chart);
        Uninstall.Result result = pintle.releases()
                .uninstall(Uninstall.of(name)
                        .ignoreNotFound(true)
                        .waitStrategy(waits ? WaitStrategy.WATCHER : WaitStrategy.HOOK_ONLY)
                        .timeout(timeout));
        result.kept().forEach(object -> chart.log.info(EventLog.name(object) + " is kept by its resource policy"));
        result.notOwned()
                .forEach(object -> chart.log.warn(EventLog.name(object) + " is kept: the release does not own it"));
        chart.log.info("Release " + name + " is gone");
    }
}
