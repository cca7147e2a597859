package dev.pintle.release.internal.hook;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.readiness.JobCompletion;
import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Settles the hooks of a revision whose operation was killed. */
record InterruptedHooks(ClusterReader cluster, HookCleaner cleaner, Clock clock, Revision release) {

    /**
     * Waits for a hook that is still running, such as a migration, and applies the delete policies that the operation did
     * not get to. Returns the revision with how the runs ended.
     */
    Revision settle() {
        return release.withHooks(release.hooks().stream()
                .map(hook -> !hook.hasStarted() || hook.isOnlyTest() ? hook : settle(hook))
                .toList());
    }

    private HookRecord settle(HookRecord hook) {
        List<KubeObject> objects = cluster.storedObjects(hook.manifest(), "hook " + hook.source());
        List<KubeObject> left = instancesOf(objects);
        HookRecord ended = hook;
        if (hook.isRunning()) {
            boolean succeeded = !left.isEmpty() && awaitEnd(hook, objects, left);
            ended = hook.ended(Timestamps.now(clock), succeeded);
        }
        cleaner.cleanUp(
                hook,
                left.stream().map(ObjectChange::creating).toList(),
                ended.hasSucceeded() ? HookRecord.ON_SUCCESS : HookRecord.ON_FAILURE);
        return ended;
    }

    /** Waits for a running hook, and returns whether it succeeded. */
    private boolean awaitEnd(HookRecord hook, List<KubeObject> objects, List<KubeObject> instances) {
        try {
            cleaner.waiter().untilFinished(instances);
            return true;
        } catch (OperationFailure e) {
            if (instancesOf(objects).stream().anyMatch(InterruptedHooks::isUnfinished)) {
                throw e.during(
                        "the hook " + hook + " of a run that was stopped is still running. Wait for it, or delete it");
            }
            return false;
        }
    }

    /** The live objects that this revision made from these manifests. */
    private List<KubeObject> instancesOf(List<KubeObject> objects) {
        return objects.stream()
                .map(object -> HookRunner.traceable(object, release))
                .flatMap(object -> namesakesOf(object)
                        .filter(live -> isMadeFrom(object.body(), live))
                        .map(live -> object.withBody(
                                live.with("apiVersion", object.type().apiVersion())
                                        .with("kind", object.type().kind()))))
                .toList();
    }

    private Stream<JsonValue> namesakesOf(KubeObject object) {
        if (!object.name().isEmpty()) {
            return cluster.api().find(object.target()).stream();
        }
        String prefix = object.body().text("metadata", "generateName");
        return object.type().isJob() || object.type().isPod()
                ? cluster.api().list(object.collection()).stream()
                        .filter(live -> live.text("metadata", "generateName").equals(prefix))
                : Stream.empty();
    }

    /** An ordinary object, or another release's hook, may have the name by now. Others may add labels, or take some off. */
    private static boolean isMadeFrom(JsonValue manifest, JsonValue live) {
        Map<String, String> labels = live.texts("metadata", "labels");
        return live.at("metadata", "annotations", "helm.sh/hook").isPresent()
                && manifest.text("metadata", "annotations", HookRunner.ORIGIN)
                        .equals(live.text("metadata", "annotations", HookRunner.ORIGIN))
                && manifest.texts("metadata", "labels").entrySet().stream()
                        .allMatch(label -> labels.getOrDefault(label.getKey(), label.getValue())
                                .equals(label.getValue()));
    }

    private static boolean isUnfinished(KubeObject live) {
        return (live.type().isJob() || live.type().isPod())
                && (live.type().isJob() ? JobCompletion.ofJob(live.body()) : JobCompletion.ofPod(live.body())).state()
                        == State.IN_PROGRESS;
    }
}
