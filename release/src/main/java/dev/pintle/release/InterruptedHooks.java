package dev.pintle.release;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.readiness.State;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Settles the hooks of a revision whose operation was killed. */
final class InterruptedHooks {
    private final ReleaseContext context;
    private final Release release;
    private final Waiter waiter;
    private final HookCleaner cleaner;

    InterruptedHooks(ReleaseContext context, Release release, HookRunner.Options options) {
        this.context = context;
        this.release = release;
        this.waiter = context.waiter(options.strategy(), options.timeout());
        this.cleaner = new HookCleaner(context, context.ownership(release.name()), options, waiter);
    }

    /**
     * Waits for a hook that is still running, such as a migration, and applies the delete policies that the operation did
     * not get to. Returns the revision with how the runs ended.
     */
    Release settle() {
        return release.withHooks(release.hooks().stream()
                .map(hook -> hook.phase().isEmpty() || hook.events().equals(List.of("test")) ? hook : settle(hook))
                .toList());
    }

    private Hook settle(Hook hook) {
        List<KubeObject> objects = context.objects(hook.manifest(), "hook " + hook.source());
        List<KubeObject> left = instancesOf(objects);
        Hook ended = hook;
        if (hook.phase().equals("Running")) {
            boolean succeeded = !left.isEmpty() && awaitEnd(hook, objects, left);
            ended = hook.ended(context.now(), succeeded);
        }
        cleaner.cleanUp(
                hook,
                left.stream().map(ObjectChange::creating).toList(),
                ended.hasSucceeded() ? Hook.ON_SUCCESS : Hook.ON_FAILURE);
        return ended;
    }

    /** Returns whether it succeeded. */
    private boolean awaitEnd(Hook hook, List<KubeObject> objects, List<KubeObject> instances) {
        try {
            waiter.untilFinished(instances);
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
            return context.api().find(object.target()).stream();
        }
        String prefix = object.body().text("metadata", "generateName");
        return object.type().isJob() || object.type().isPod()
                ? context.api().list(object.collection()).stream()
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
                && (live.type().isJob() ? Completion.ofJob(live.body()) : Completion.ofPod(live.body())).state()
                        == State.IN_PROGRESS;
    }
}
