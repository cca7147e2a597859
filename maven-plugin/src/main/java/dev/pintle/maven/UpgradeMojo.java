package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UpgradeStep;
import java.time.Duration;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Upgrades each release to its packaged chart, or installs it. */
@Mojo(name = "upgrade", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
public final class UpgradeMojo extends RolloutMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipUpgrade", defaultValue = "false")
    boolean skipUpgrade;

    /** Waits until the objects are ready. */
    @Parameter(property = "pintle.wait", defaultValue = "true")
    boolean wait;

    /** For each hook and each wait. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    /** Undoes a failed upgrade or install. */
    @Parameter(property = "pintle.rollbackOnFailure", defaultValue = "false")
    boolean rollbackOnFailure;

    @Override
    boolean isSkipped() {
        return skipUpgrade;
    }

    @Override
    ChartStep step() {
        return new UpgradeStep(release(), rollout(), rollbackOnFailure, wait, Duration.ofSeconds(timeoutSeconds));
    }
}
