package dev.pintle.release.internal.hook;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.readiness.JobCompletion;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Deletes the objects of hooks: to make way for a run, and afterwards by their delete policies. */
record HookCleaner(
        ClusterReader cluster,
        Remover remover,
        Waiter waiter,
        Events events,
        Ownership ownership,
        Hooks.Options options) {
    /**
     * Deletes what an earlier run has left and this one replaces. Returns what to write: an object that stays is changed
     * in place.
     */
    List<ObjectChange> makeWayFor(HookRecord hook, List<KubeObject> objects) {
        List<ObjectChange> changes = new ArrayList<>();
        List<KubeObject> replaced = new ArrayList<>();
        for (KubeObject object : objects) {
            JsonValue live = cluster.live(object);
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
    void cleanUp(HookRecord hook, List<ObjectChange> written, String policy) {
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

    /** Refuses a hook whose object is somebody else's. A namespace or a claim is only skipped: the chart just needs it to exist. */
    private void leaveAlone(HookRecord hook, KubeObject object) {
        if (!object.type().holdsData()) {
            throw new ObjectFailure(
                    object,
                    new ReleaseFailure(
                            ReleaseFailure.Kind.OBJECT_NOT_OWNED,
                            "the hook " + hook + " would replace " + object
                                    + ", which already exists and is not the release's"));
        }
        events.warn("the hook " + hook + " is skipped, since " + object + " already exists and is not the release's");
    }

    /** A Job or Pod is always replaced, since its old result would be taken for that of the new run. */
    private boolean isReplaced(HookRecord hook, KubeObject object, JsonValue live) {
        if (runs(object) && !hook.hasPolicy(HookRecord.BEFORE_CREATION)) {
            letFinish(hook, object, live);
        }
        return runs(object)
                || live.at("metadata", "deletionTimestamp").isPresent()
                || (hook.deletes(object, HookRecord.BEFORE_CREATION) && !isKept(object, live));
    }

    /** Waits for an earlier run of the hook, which the chart has not asked to delete and which may be in the middle of a migration. */
    private void letFinish(HookRecord hook, KubeObject object, JsonValue live) {
        try {
            if (JobCompletion.hasRunningContainers(live)) {
                waiter.untilFinished(List.of(object));
            }
        } catch (OperationFailure e) {
            if (cluster.api()
                    .find(object.target())
                    .filter(JobCompletion::hasRunningContainers)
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
                remover.delete(objects, Remover.BACKGROUND).orThrow().deleted();
        waiter.untilGone(deleted.stream()
                .filter(object -> options.waiting().awaitsObjects() || isAlwaysAwaited.test(object))
                .toList());
    }

    private static boolean runs(KubeObject object) {
        return object.type().isJob() || object.type().isPod();
    }
}
