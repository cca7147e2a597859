package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.readiness.Readiness;
import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.release.internal.wait.Waiter.WaitObserver;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The verdict on each awaited object, kept up to date by its watch. Thread-safe. */
final class ReadinessTracker {
    /** What a wait is for. */
    enum WaitGoal {
        READY("not ready"),
        GONE("still exists");

        final String complaint;

        WaitGoal(String complaint) {
            this.complaint = complaint;
        }

        /** There is no verdict on an object that is not there. */
        boolean isMetBy(@Nullable Readiness verdict) {
            return this == GONE ? verdict == null : verdict != null && verdict.state() == State.CURRENT;
        }

        /** An object that has failed is no longer awaited, though the others still are. */
        boolean isSettledBy(@Nullable Readiness verdict) {
            return isMetBy(verdict) || (this == READY && verdict != null && verdict.state() == State.FAILED);
        }
    }

    private static final long NANOS_BETWEEN_TICKS = 500_000_000;

    private final List<KubeObject> objects;
    private final BiFunction<KubeObject, JsonValue, Readiness> rule;
    private final WaitGoal goal;
    private final WaitObserver observer;

    /** Null for an object that is not there, and no entry for one of which nothing was heard. */
    private final Map<KubeObject.Key, @Nullable Readiness> verdicts = new HashMap<>();

    private final Set<KubeObject.Key> unsettled = new HashSet<>();
    private @Nullable RuntimeException fatal;
    private String trouble = "";

    ReadinessTracker(
            List<KubeObject> objects,
            BiFunction<KubeObject, JsonValue, Readiness> rule,
            WaitGoal goal,
            WaitObserver observer) {
        this.observer = observer;
        this.objects = objects;
        this.rule = rule;
        this.goal = goal;
        objects.forEach(object -> unsettled.add(object.key()));
    }

    /** Takes {@link JsonValue#MISSING} for an object that is not there. The rule may ask the server, so it runs unlocked. */
    void saw(KubeObject object, JsonValue live) {
        Readiness verdict = live.isPresent() ? rule.apply(object, live) : null;
        boolean isLeaving =
                !live.isPresent() || live.at("metadata", "deletionTimestamp").isPresent();
        synchronized (this) {
            // A Job with a short time to live is deleted as soon as it ends, and the way that it ended still counts.
            if (!(object.type().isJob() && isLeaving && !unsettled.contains(object.key()))) {
                note(object.key(), verdict);
                if (goal.isMetBy(verdict)) {
                    observer.met(object);
                } else {
                    observer.unmet(
                            object, goal.isSettledBy(verdict), verdict == null ? "not found" : verdict.message());
                }
            }
        }
    }

    private void note(KubeObject.Key key, @Nullable Readiness verdict) {
        verdicts.put(key, verdict);
        trouble = "";
        if (goal.isSettledBy(verdict)) {
            unsettled.remove(key);
            notifyAll();
        } else {
            unsettled.add(key);
        }
    }

    /** A watch has failed, and will be tried again. */
    synchronized void stumbled(OperationFailure failure) {
        trouble = failure.getMessage();
    }

    synchronized void abort(RuntimeException failure) {
        fatal = failure;
        notifyAll();
    }

    /** Returns if every object meets the goal in time, and otherwise fails, naming those that do not. */
    void await(Deadline deadline) {
        while (!settlesWithin(Math.min(deadline.nanosLeft(), NANOS_BETWEEN_TICKS)) && !deadline.hasPassed()) {
            observer.stillWaiting();
        }
        requireAllMet();
    }

    private synchronized boolean settlesWithin(long nanos) {
        try {
            if (!unsettled.isEmpty() && fatal == null) {
                TimeUnit.NANOSECONDS.timedWait(this, nanos);
            }
        } catch (InterruptedException e) {
            throw Interruption.raise();
        }
        if (fatal != null) {
            throw fatal;
        }
        return unsettled.isEmpty();
    }

    private synchronized void requireAllMet() {
        List<KubeObject> unmet = objects.stream()
                .filter(object -> unsettled.contains(object.key()) || !goal.isMetBy(verdicts.get(object.key())))
                .toList();
        if (!unmet.isEmpty()) {
            throw new ObjectFailure(
                    unsettled.isEmpty() ? FailureKind.UNHEALTHY : FailureKind.TIMEOUT,
                    unmet.stream().map(this::complaint).collect(Collectors.joining("\n"))
                            + (trouble.isEmpty() ? "" : "\n" + trouble)
                            + (unsettled.isEmpty() ? "" : "\n" + Waiter.TIMED_OUT),
                    unmet);
        }
    }

    private String complaint(KubeObject object) {
        Readiness verdict = verdicts.get(object.key());
        String status = verdict != null
                ? verdict.state().label() + ", message: " + verdict.message()
                : verdicts.containsKey(object.key()) ? "NotFound, message: Resource not found" : "Unknown, message: ";
        return "resource " + object.type().kind() + "/" + object.namespace() + "/" + object.name() + " "
                + goal.complaint + ". status: " + status;
    }
}
