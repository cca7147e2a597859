package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import java.util.Set;

/**
 * A rollout that has passed every check.
 *
 * @param owesPostInstallHooks whether an upgrade carries on from an install that was stopped before it ran those
 * @param cleanedUpAfter the stages whose failure deletes what the rollout has created
 */
record Plan(
        Rollout<?> request,
        Transition transition,
        Release pending,
        ObjectPlan objects,
        Method method,
        boolean owesPostInstallHooks,
        Set<Operation.Stage> cleanedUpAfter) {
    Operation operation() {
        return transition.operation();
    }
}
