package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Transition;

/**
 * All that a rollout will do, worked out and checked before anything is written. A dry run stops here.
 *
 * @param pending the new revision, as it is first recorded
 * @param method how objects and hooks are written
 * @param owesPostInstallHooks whether an upgrade carries on from an install that was stopped before it ran those
 */
public record Plan(
        RolloutOptions options,
        Transition transition,
        Revision pending,
        ObjectPlan objects,
        WriteMethod method,
        boolean owesPostInstallHooks) {
    public Operation operation() {
        return transition.operation();
    }
}
