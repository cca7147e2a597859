package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.Stored;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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
    Orphans orphans(Session session) {
        List<Stored> suspects = transition.history().unsettled().stream()
                .filter(stored -> !stored.equals(transition.base()))
                .toList();
        return Orphans.find(
                session,
                pending.name(),
                suspects,
                Stream.concat(current.stream(), target.stream()).toList());
    }

    Operation operation() {
        return transition.operation();
    }

    /** The objects that the new revision no longer has. */
    List<KubeObject> dropped() {
        return KubeObject.without(current, target);
    }
}
