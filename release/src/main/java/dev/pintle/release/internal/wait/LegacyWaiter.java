package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.readiness.JobCompletion;
import dev.pintle.release.internal.readiness.LegacyReadiness;
import dev.pintle.release.internal.readiness.Readiness;
import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.release.internal.wait.Waiter.WaitObserver;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Waits as Helm 3 does: by polling, with its own rule for each kind. It needs no right to watch. */
public record LegacyWaiter(ApiClient api, Discovery discovery, Duration timeout, WaitObserver observer)
        implements Waiter {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final Readiness DONE = new Readiness(State.CURRENT, "");

    @Override
    public void untilReady(List<KubeObject> objects, boolean withJobs) {
        await(
                objects.stream()
                        .filter(object -> LegacyReadiness.appliesTo(
                                object.type().group(), object.type().kind()))
                        .toList(),
                object -> LegacyReadiness.of(
                        api.get(object.target()),
                        withJobs,
                        new RelatedObjectLister(api, discovery, object.namespace())));
    }

    /** A hook that has gone has finished, as a Job with a short time to live does. */
    @Override
    public void untilFinished(List<KubeObject> objects) {
        await(
                objects.stream()
                        .filter(object -> object.type().isJob() || object.type().isPod())
                        .toList(),
                object -> api.find(object.target())
                        .map(live ->
                                object.type().isJob() ? LegacyReadiness.ofHookJob(live) : JobCompletion.ofPod(live))
                        .orElse(DONE));
    }

    @Override
    public void untilGone(List<KubeObject> objects) {
        await(
                objects,
                object -> api.find(object.target()).isEmpty()
                        ? DONE
                        : new Readiness(State.TERMINATING, "it still exists"));
    }

    private void await(List<KubeObject> objects, Function<KubeObject, Readiness> rule) {
        List<OperationFailure> unready = new ArrayList<>();
        boolean done = Deadline.after(timeout).poll(LONGEST_PAUSE, () -> {
            observer.stillWaiting();
            unready.clear();
            api.workers()
                    .map(objects, object -> problemOf(object, rule))
                    .forEach(problem -> problem.ifPresent(unready::add));
            return unready.isEmpty();
        });
        if (!done) {
            throw new OperationFailure(
                    unready.stream()
                            .map(OperationFailure::getMessage)
                            .collect(Collectors.joining("\n", TIMED_OUT + "\n", "")),
                    null,
                    unready);
        }
    }

    private Optional<OperationFailure> problemOf(KubeObject object, Function<KubeObject, Readiness> rule) {
        Readiness readiness;
        FailureKind ifFailed = FailureKind.UNHEALTHY;
        try {
            readiness = rule.apply(object);
        } catch (ApiFailure e) {
            ifFailed = e.failureKind();
            readiness = new Readiness(e.isTransient() ? State.IN_PROGRESS : State.FAILED, e.getMessage());
        }
        if (readiness.state() == State.CURRENT) {
            observer.met(object);
        } else {
            observer.unmet(object, readiness.state() == State.FAILED, readiness.message());
        }
        return switch (readiness.state()) {
            case CURRENT -> Optional.empty();
            case FAILED -> throw new ObjectFailure(ifFailed, readiness.message(), List.of(object));
            default ->
                Optional.of(new ObjectFailure(
                        FailureKind.TIMEOUT, object + " is not ready: " + readiness.message(), List.of(object)));
        };
    }
}
