package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.wait.Waiter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Deletes the objects of hooks: to make way for a run, and afterwards by their delete policies. */
record HookCleaner(Session session, Ownership ownership, HookRunner.Options options, Waiter waiter) {
    /**
     * Deletes what an earlier run has left and this one replaces. Returns what to write: an object that stays is changed
     * in place.
     */
    List<ObjectChange> makeWayFor(Hook hook, List<KubeObject> objects) {
        List<ObjectChange> changes = new ArrayList<>();
        List<KubeObject> replaced = new ArrayList<>();
        for (KubeObject object : objects) {
            Tree live = object.name().isEmpty()
                    ? Tree.MISSING
                    : session.api().findUnlessForbidden(object.target()).orElse(Tree.MISSING);
            boolean isReplaced = live.isPresent() && isReplaced(hook, object, live);
            if (isReplaced) {
                replaced.add(live.equals(Tree.EMPTY) ? object : object.withBody(live));
            }
            boolean staysOurs = !isReplaced
                    && !live.fields().isEmpty()
                    && (hook.hasPolicy(Hook.BEFORE_CREATION) || ownership.ownsOrMayBeItsHook(live));
            changes.add(
                    staysOurs
                            ? new ObjectChange(object, live, options.earlier().apply(object), false)
                            : ObjectChange.creating(object));
        }
        // A write to an object that is still being deleted would be lost with it.
        delete(
                replaced,
                object -> runs(object)
                        || object.type().holdsData()
                        || !object.body().items("metadata", "finalizers").isEmpty());
        return changes;
    }

    /** Applies {@code hook-succeeded} or {@code hook-failed}. The objects' live states are those before the run. */
    void cleanUp(Hook hook, List<ObjectChange> written, String policy) {
        delete(
                written.stream()
                        .filter(change ->
                                hook.deletes(change.target(), policy) && !isKept(change.target(), change.live()))
                        .map(ObjectChange::target)
                        .toList(),
                object -> false);
    }

    /** A Job or Pod is always replaced, since its old result would be taken for that of the new run. */
    private boolean isReplaced(Hook hook, KubeObject object, Tree live) {
        boolean isForeign = !live.equals(Tree.EMPTY) && !Ownership.isHook(live) && !ownership.owns(live);
        boolean mayOverwrite =
                !ownership.isClaimedByAnother(live) && (hook.hasPolicy(Hook.BEFORE_CREATION) || !runs(object));
        if (isForeign && !mayOverwrite && !options.takesOwnership()) {
            throw new RemediableFailure(
                    Remedy.TAKE_OWNERSHIP,
                    "the hook " + hook + " would replace " + object
                            + ", which already exists and is not the release's");
        }
        if (runs(object) && !hook.hasPolicy(Hook.BEFORE_CREATION)) {
            letFinish(hook, object, live);
        }
        return runs(object)
                || live.at("metadata", "deletionTimestamp").isPresent()
                || (hook.deletes(object, Hook.BEFORE_CREATION) && !isKept(object, live));
    }

    /** The chart has not asked for it to be deleted, and it may be in the middle of a migration. */
    private void letFinish(Hook hook, KubeObject object, Tree live) {
        try {
            if (Completion.hasRunningContainers(live)) {
                waiter.untilFinished(List.of(object));
            }
        } catch (OperationFailure e) {
            if (session.api()
                    .find(object.target())
                    .filter(Completion::hasRunningContainers)
                    .isPresent()) {
                throw e.during("an earlier run of the hook " + hook + " is still running. Wait for it, or delete it");
            }
        }
    }

    private boolean isKept(KubeObject object, Tree live) {
        return ResourcePolicy.saysKeep(object.body()) || ResourcePolicy.saysKeep(live);
    }

    private void delete(List<KubeObject> objects, Predicate<KubeObject> isAlwaysAwaited) {
        List<KubeObject> deleted =
                session.remover().delete(objects, Remover.BACKGROUND).orThrow().deleted();
        waiter.untilGone(deleted.stream()
                .filter(object -> options.strategy() != WaitStrategy.HOOK_ONLY || isAlwaysAwaited.test(object))
                .toList());
    }

    private static boolean runs(KubeObject object) {
        return object.type().isJob() || object.type().isPod();
    }
}
