package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.StrategicMerge;
import dev.pintle.release.internal.readiness.JobCompletion;
import dev.pintle.release.internal.readiness.KStatus;
import dev.pintle.release.internal.readiness.Readiness;
import dev.pintle.release.internal.wait.ReadinessTracker.WaitGoal;
import dev.pintle.release.internal.wait.Waiter.WaitObserver;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Waits by kstatus's rules, with one watch for each type and namespace. */
public record StatusWaiter(ApiClient api, Discovery discovery, Clock clock, Duration timeout, WaitObserver observer)
        implements Waiter {
    /** What Helm takes a timeout of zero to mean. */
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    @Override
    public void untilReady(List<KubeObject> objects, boolean withJobs) {
        await(
                objects.stream().filter(StatusWaiter::canBeUnready).toList(),
                (object, live) ->
                        withJobs && object.type().isJob() ? JobCompletion.ofJob(live) : withItsPods(object, live));
    }

    /** Without the right to list pods, the owner is judged by its own fields. */
    private Readiness withItsPods(KubeObject object, JsonValue live) {
        try {
            return KStatus.of(live, clock.instant(), new RelatedObjectLister(api, discovery, object.namespace()));
        } catch (ApiFailure e) {
            return KStatus.of(live, clock.instant());
        }
    }

    @Override
    public void untilFinished(List<KubeObject> objects) {
        await(
                objects.stream()
                        .filter(object -> object.type().isJob() || object.type().isPod())
                        .toList(),
                (object, live) -> object.type().isJob() ? JobCompletion.ofJob(live) : JobCompletion.ofPod(live));
    }

    @Override
    public void untilGone(List<KubeObject> objects) {
        await(objects, (object, live) -> KStatus.of(live, clock.instant()), WaitGoal.GONE);
    }

    /** A built-in kind with no status, such as a Secret, is ready by being there. Helm skips a paused Deployment. */
    private static boolean canBeUnready(KubeObject object) {
        ResourceType type = object.type();
        boolean isBuiltIn = StrategicMerge.appliesTo(type.group(), type.kind());
        return (type.hasStatus() || !isBuiltIn)
                && !(isBuiltIn
                        && type.kind().equals("Deployment")
                        && object.body().isTrue("spec", "paused"));
    }

    private void await(List<KubeObject> objects, BiFunction<KubeObject, JsonValue, Readiness> rule) {
        await(objects, rule, WaitGoal.READY);
    }

    private void await(List<KubeObject> objects, BiFunction<KubeObject, JsonValue, Readiness> rule, WaitGoal goal) {
        ReadinessTracker tracker = new ReadinessTracker(objects, rule, goal, observer);
        List<Thread> watches = objects.stream().collect(Collectors.groupingBy(KubeObject::collection)).values().stream()
                .map(group -> Workers.start("pintle-watch", new ObjectWatch(api, group, tracker)))
                .toList();
        try {
            tracker.await(Deadline.after(timeout.isZero() ? DEFAULT_TIMEOUT : timeout));
        } finally {
            Workers.stop(watches, Duration.ZERO);
        }
    }
}
