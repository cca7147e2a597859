package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.history.Revision;
import java.util.Optional;

/** Plans a change that renders a chart. The chart's {@code crds/} are applied before the render, so that templates can see them. */
public sealed interface ChartPlanner permits InstallPlanner, UpgradePlanner {
    CrdPlan planCrds();

    /**
     * A plan from a render that takes the definitions as applied, by which a fault is found before they are. Empty if there
     * are none, or if only the real render can tell.
     */
    Optional<Plan> trial(CrdPlan crds);

    /** Renders the new revision, as if the cluster had these definitions already. */
    Revision render(CrdPlan assumed);

    Plan plan(Revision rendered, CrdPlan crds);
}
