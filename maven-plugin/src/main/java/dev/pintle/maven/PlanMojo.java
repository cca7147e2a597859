package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.PlanStep;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Shows what the upgrade goal would do, and fails if the server would reject any of it. */
@Mojo(name = "plan", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
public final class PlanMojo extends RolloutMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipPlan", defaultValue = "false")
    boolean skipPlan;

    @Override
    boolean isSkipped() {
        return skipPlan;
    }

    @Override
    ChartStep step() {
        return new PlanStep(release(), rollout());
    }
}
