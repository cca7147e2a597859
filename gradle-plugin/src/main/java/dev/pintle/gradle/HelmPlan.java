package dev.pintle.gradle;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.PlanStep;
import org.gradle.api.tasks.UntrackedTask;

/** Shows what an upgrade would do, and fails if the server would reject any of it. */
@UntrackedTask(because = "The cluster may have changed")
public abstract class HelmPlan extends RolloutTask {
    @Override
    ChartStep step() {
        return new PlanStep(Settings.release(this, this), rollout());
    }
}
