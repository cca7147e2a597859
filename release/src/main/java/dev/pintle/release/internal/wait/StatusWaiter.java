package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.json.Tree;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.StrategicMerge;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.readiness.KStatus;
import dev.pintle.release.internal.readiness.Readiness;
import dev.pintle.release.internal.readiness.State;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.work.Deadline;
import dev.pintle.release.internal.work.Workers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Waits by kstatus's rules, with one watch for each type and namespace. */
public record StatusWaiter(ApiClient api, Clock clock, Duration timeout) implements Waiter {
    /** What Helm takes a timeout of zero to mean. */
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    @Override
    public void untilReady(List<KubeObject> objects, boolean withJobs) {
        await(
                objects.stream().filter(StatusWaiter::canBeUnready).toList(),
                (object, live) ->
                        withJobs && object.type().isJob() ? Completion.ofJob(live) : KStatus.of(live, clock.instant()));
    }

    @Override
    public void untilFinished(List<KubeObject> objects) {
        await(
                objects.stream()
                        .filter(object -> object.type().isJob() || object.type().isPod())
                        .toList(),
                (object, live) -> object.type().isJob() ? Completion.ofJob(live) : Completion.ofPod(live));
    }

    @Override
    public void untilGone(List<KubeObject> objects) {
        Sightings.Snapshot end = watch(objects, (object, live) -> !live.isPresent());
        List<String> lines = new ArrayList<>();
        for (KubeObject object : objects) {
            Tree live = end.live().get(object.key());
            if (live == null || live.isPresent()) {
                lines.add("resource " + nameOf(object) + " still exists. "
                        + describe(live, found -> KStatus.of(found, clock.instant())));
            }
        }
        failIfAny(lines, end);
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

    /** A failure is final, but the others are still awaited. */
    private void await(List<KubeObject> objects, BiFunction<KubeObject, Tree, Readiness> rule) {
        BiPredicate<KubeObject, Tree> hasEnded = (object, live) -> live.isPresent()
                && EnumSet.of(State.CURRENT, State.FAILED)
                        .contains(rule.apply(object, live).state());
        Sightings.Snapshot end = watch(objects, hasEnded);
        List<String> lines = new ArrayList<>();
        for (KubeObject object : objects) {
            Tree live = end.live().get(object.key());
            if (live == null || !live.isPresent() || rule.apply(object, live).state() != State.CURRENT) {
                lines.add("resource " + nameOf(object) + " not ready. "
                        + describe(live, found -> rule.apply(object, found)));
            }
        }
        failIfAny(lines, end);
    }

    private Sightings.Snapshot watch(List<KubeObject> objects, BiPredicate<KubeObject, Tree> isSettled) {
        Sightings sightings = new Sightings(objects, isSettled);
        List<Thread> watches = objects.stream().collect(Collectors.groupingBy(KubeObject::collection)).values().stream()
                .map(group -> Workers.start("pintle-watch", new Watch(api, group, sightings)))
                .toList();
        try {
            return sightings.await(Deadline.after(timeout.isZero() ? DEFAULT_TIMEOUT : timeout));
        } finally {
            Workers.stop(watches, Duration.ZERO);
        }
    }

    private static String nameOf(KubeObject object) {
        return object.type().kind() + "/" + object.namespace() + "/" + object.name();
    }

    private static String describe(@Nullable Tree live, Function<Tree, Readiness> rule) {
        if (live == null || !live.isPresent()) {
            return live == null ? "status: Unknown, message: " : "status: NotFound, message: Resource not found";
        }
        Readiness readiness = rule.apply(live);
        return "status: " + readiness.state().label() + ", message: " + readiness.message();
    }

    private static void failIfAny(List<String> lines, Sightings.Snapshot end) {
        if (!lines.isEmpty()) {
            throw new ReleaseFailure(String.join("\n", lines)
                    + (end.trouble().isEmpty() ? "" : "\n" + end.trouble())
                    + (end.timedOut() ? "\n" + TIMED_OUT : ""));
        }
    }
}
