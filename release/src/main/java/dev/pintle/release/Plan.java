package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import java.util.Set;

/**
 * A rollout that has passed every check.
 *
 * @param cleanedUpAfter the stages whose failure deletes what the rollout has created
 */
record Plan(
        Rollout<?> request,
        Transition transition,
        Release pending,
        ObjectPlan objects,
        Method method,
        OwedHooks owedHooks,
        Set<Operation.Stage> cleanedUpAfter) {
    Operation operation() {
        return transition.operation();
    }
}
