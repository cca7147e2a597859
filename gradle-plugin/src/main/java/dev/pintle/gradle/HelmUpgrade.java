package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UpgradeStep;
import java.time.Duration;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Upgrades each release to its packaged chart, or installs it. */
@UntrackedTask(because = "The cluster may have changed")
public abstract class HelmUpgrade extends RolloutTask {
    /** Waits until the objects are ready, as it does by default. */
    @Internal
    public abstract Property<Boolean> getWait();

    /** For each hook and each wait. Five minutes by default. */
    @Internal
    public abstract Property<Duration> getWaitTimeout();

    /** Undoes a failed upgrade or install. */
    @Internal
    public abstract Property<Boolean> getRollbackOnFailure();

    @Override
    ChartStep step() {
        return new UpgradeStep(
                Settings.release(this, this),
                rollout(),
                getRollbackOnFailure().get(),
                getWait().get(),
                getWaitTimeout().get());
    }
}
