package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.UninstallStep;
import java.time.Duration;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Removes each release, the last first. One that does not exist is no error. */
@UntrackedTask(because = "The cluster may have changed")
public abstract class HelmUninstall extends HelmTask implements ReleaseSettings, ClusterSettings {
    /** Waits until the objects are gone, as it does by default. */
    @Internal
    public abstract Property<Boolean> getWait();

    /** For each hook and each wait. Five minutes by default. */
    @Internal
    public abstract Property<Duration> getWaitTimeout();

    @Override
    ChartStep step() {
        return new UninstallStep(
                Settings.release(this, this), getWait().get(), getWaitTimeout().get());
    }
}
