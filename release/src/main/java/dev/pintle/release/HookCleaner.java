package dev.pintle.release;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Deletes the objects of hooks: to make way for a run, and afterwards by their delete policies. */
record HookCleaner(ReleaseContext context, Ownership ownership, HookRunner.Options options, Waiter waiter) {
    /**
     * Deletes what an earlier run has left and this one replaces. Returns what to write: an object that stays is changed
     * in place.
     */
    List<ObjectChange> makeWayFor(Hook hook, List<KubeObject> objects) {
        List<ObjectChange> changes = new ArrayList<>();
        List<KubeObject> replaced = new ArrayList<>();
        for (KubeObject object : objects) {
            JsonValue live =
                    object.name().isEmpty() ? JsonValue.MISSING : context.api().findUnlessForbidden(object.target());
            boolean isKnown = live.isPresent() && !live.equals(ApiClient.UNREADABLE);
            if (isKnown && !mayOverwrite(object, live)) {
                leaveAlone(hook, object);
            } else if (live.isPresent() && isReplaced(hook, object, live)) {
                replaced.add(isKnown ? object.withBody(live) : object);
                changes.add(ObjectChange.creating(object));
            } else if (isKnown) {
                // With its marks, an object that has turned into a hook can be taken back later.
                boolean isMarked = ownership.ownerOf(live) == Ownership.Owner.THIS_RELEASE;
                changes.add(new ObjectChange(
                        isMarked ? ownership.stamp(object) : object,
                        live,
                        options.earlier().manifestsOf(object),
                        false));
            } else {
                changes.add(ObjectChange.creating(object));
            }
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

    /** A hook's own Job may have rewritten what an earlier run created, and so have taken its annotations off. */
    private boolean mayOverwrite(KubeObject object, JsonValue live) {
        return options.takesOwnership()
                || switch (ownership.ownerOf(live)) {
                    case THIS_RELEASE, SOME_HOOK -> true;
                    case NOBODY -> options.earlier().wasDeployed(object);
                    case ANOTHER_RELEASE -> false;
                };
    }

    /** Charts make a namespace or a claim a hook so that it exists in time, which one of somebody else's does too. */
    private void leaveAlone(Hook hook, KubeObject object) {
        if (!object.type().holdsData()) {
            throw new RemediableFailure(
                    Remedy.TAKE_OWNERSHIP,
                    "the hook " + hook + " would replace " + object
                            + ", which already exists and is not the release's");
        }
        context.warn("the hook " + hook + " is skipped, since " + object + " already exists and is not the release's");
    }

    /** A Job or Pod is always replaced, since its old result would be taken for that of the new run. */
    private boolean isReplaced(Hook hook, KubeObject object, JsonValue live) {
        if (runs(object) && !hook.hasPolicy(Hook.BEFORE_CREATION)) {
            letFinish(hook, object, live);
        }
        return runs(object)
                || live.at("metadata", "deletionTimestamp").isPresent()
                || (hook.deletes(object, Hook.BEFORE_CREATION) && !isKept(object, live));
    }

    /** The chart has not asked for it to be deleted, and it may be in the middle of a migration. */
    private void letFinish(Hook hook, KubeObject object, JsonValue live) {
        try {
            if (Completion.hasRunningContainers(live)) {
                waiter.untilFinished(List.of(object));
            }
        } catch (OperationFailure e) {
            if (context.api()
                    .find(object.target())
                    .filter(Completion::hasRunningContainers)
                    .isPresent()) {
                throw e.during("an earlier run of the hook " + hook + " is still running. Wait for it, or delete it");
            }
        }
    }

    private boolean isKept(KubeObject object, JsonValue live) {
        return ResourcePolicy.saysKeep(object.body())
                || ResourcePolicy.saysKeep(live)
                || options.earlier().saysKeep(object);
    }

    private void delete(List<KubeObject> objects, Predicate<KubeObject> isAlwaysAwaited) {
        List<KubeObject> deleted =
                context.remover().delete(objects, Remover.BACKGROUND).orThrow().deleted();
        waiter.untilGone(deleted.stream()
                .filter(object -> options.strategy() != WaitStrategy.HOOK_ONLY || isAlwaysAwaited.test(object))
                .toList());
    }

    private static boolean runs(KubeObject object) {
        return object.type().isJob() || object.type().isPod();
    }
}
