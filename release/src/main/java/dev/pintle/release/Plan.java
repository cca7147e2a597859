package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;
import java.util.Set;

/**
 * A rollout that has passed every check.
 *
 * @param current the objects as the last revision had them, and those that are adopted
 * @param target the objects as they are to be, with their ownership marks
 * @param cleanedUpAfter the stages whose failure deletes what the rollout has created
 */
record Plan(
        Rollout<?> request,
        Transition transition,
        Release pending,
        List<KubeObject> current,
        List<KubeObject> target,
        Method method,
        Set<Operation.Stage> cleanedUpAfter) {
    Operation operation() {
        return transition.operation();
    }

    /** The objects that the new revision no longer has. */
    List<KubeObject> dropped() {
        return KubeObject.without(current, target);
    }
}
