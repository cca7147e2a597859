package dev.pintle.release.internal.plan;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Transition;
import java.util.List;
import java.util.Optional;

/**
 * All that a rollout will do, worked out before anything is written. A preview and a dry run stop here.
 *
 * @param pending the new revision, as it is first recorded
 * @param crds what is applied of the chart's {@code crds/}, before all else
 * @param newNamespace the release's namespace, if it is to be created and is not known to exist
 * @param method how objects are written
 * @param owesPostInstallHooks whether an upgrade carries on from an install that was stopped before it ran those
 */
public record Plan(
        RolloutOptions options,
        Transition transition,
        Revision pending,
        CrdPlan crds,
        Optional<ObjectChange> newNamespace,
        ObjectPlan objects,
        WriteMethod method,
        boolean owesPostInstallHooks) {
    public Operation operation() {
        return transition.operation();
    }

    /** A hook is never replaced by a PUT. */
    public WriteMethod hookMethod() {
        return method instanceof WriteMethod.Replace ? new WriteMethod.ClientSide() : method;
    }

    public List<HookRecord> preHooks() {
        return hooksOf(operation().event(Operation.Stage.PRE_HOOKS));
    }

    public List<HookRecord> postHooks() {
        return hooksOf(operation().event(Operation.Stage.POST_HOOKS));
    }

    /** The hooks that run for this event, in their order. */
    public List<HookRecord> hooksOf(HookEvent event) {
        return pending.hooks().stream()
                .filter(hook -> options.change().runsHooks() && hook.events().contains(event))
                .sorted(HookRecord.RUN_ORDER)
                .toList();
    }

    public Plan withChanges(List<ObjectChange> changes) {
        return new Plan(
                options,
                transition,
                pending,
                crds,
                newNamespace,
                objects.withChanges(changes),
                method,
                owesPostInstallHooks);
    }
}
