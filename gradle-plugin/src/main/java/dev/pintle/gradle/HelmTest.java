package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.ReleaseTestStep;
import java.time.Duration;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Runs the test hooks of each release, and shows their logs. */
@UntrackedTask(because = "The cluster may have changed")
public abstract class HelmTest extends HelmTask implements ReleaseSettings, ClusterSettings {
    /** For each test. Five minutes by default. */
    @Internal
    public abstract Property<Duration> getWaitTimeout();

    @Override
    ChartStep step() {
        return new ReleaseTestStep(
                Settings.release(this, this), getWaitTimeout().get());
    }
}
