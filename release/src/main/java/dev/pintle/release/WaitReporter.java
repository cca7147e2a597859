package dev.pintle.release;

import dev.pintle.release.internal.inspect.UnreadyDiagnoser;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.wait.LegacyWaiter;
import dev.pintle.release.internal.wait.StatusWaiter;
import dev.pintle.release.internal.wait.WaitObserver;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A waiter that tells how each object is doing and, if the wait fails, why. */
final class WaitReporter implements Waiter, WaitObserver {
    /** Each costs requests, and a few are enough to see the cause. */
    private static final int MOST_EXAMINED = 10;

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(3);

    private record Unready(KubeObject object, ObjectState state, String verdict, String causes) {}

    private final ReleaseContext context;
    private final Waiter waiter;
    private final Map<KubeObject.Key, Unready> unready = new LinkedHashMap<>();
    private final Map<KubeObject.Key, ReleaseEvent> told = new HashMap<>();
    private ObjectState goal = ObjectState.READY;
    private Deadline nextLook = Deadline.after(Duration.ZERO);

    WaitReporter(ReleaseContext context, WaitStrategy strategy, Duration timeout) {
        this.context = context;
        this.waiter = strategy == WaitStrategy.LEGACY
                ? new LegacyWaiter(context.api(), context.discovery(), timeout, this)
                : new StatusWaiter(context.api(), context.discovery(), context.clock(), timeout, this);
    }

    @Override
    public void untilReady(List<KubeObject> objects, boolean withJobs) {
        report(ObjectState.READY, () -> waiter.untilReady(objects, withJobs));
    }

    @Override
    public void untilFinished(List<KubeObject> objects) {
        report(ObjectState.COMPLETED, () -> waiter.untilFinished(objects));
    }

    @Override
    public void untilGone(List<KubeObject> objects) {
        report(ObjectState.DELETED, () -> waiter.untilGone(objects));
    }

    private void report(ObjectState wanted, Runnable wait) {
        synchronized (this) {
            goal = wanted;
            unready.clear();
            told.clear();
            nextLook = Deadline.after(BETWEEN_LOOKS);
        }
        try {
            wait.run();
        } catch (OperationFailure e) {
            examined().forEach(this::diagnose);
            throw e;
        }
    }

    @Override
    public synchronized void met(KubeObject object) {
        // Its deletion has been told already.
        if (unready.remove(object.key()) != null || goal != ObjectState.DELETED) {
            tell(object, goal, "");
        }
    }

    @Override
    public synchronized void unmet(KubeObject object, boolean hasFailed, String verdict) {
        Unready before = unready.get(object.key());
        note(new Unready(
                object,
                hasFailed ? ObjectState.FAILED : ObjectState.WAITING,
                verdict,
                before == null ? "" : before.causes()));
    }

    /** A workload's own status does not say what is wrong with its pods. */
    @Override
    public void stillWaiting() {
        context.requireHold();
        if (nextLook.hasPassed()) {
            for (KubeObject object : examined()) {
                noteCauses(object, String.join("; ", new UnreadyDiagnoser(context.api(), object).causes()));
            }
            nextLook = Deadline.after(BETWEEN_LOOKS);
        }
    }

    private synchronized void noteCauses(KubeObject object, String causes) {
        Unready before = unready.get(object.key());
        if (before != null) {
            note(new Unready(object, before.state(), before.verdict(), causes));
        }
    }

    private void note(Unready now) {
        unready.put(now.object().key(), now);
        tell(now.object(), now.state(), now.verdict() + (now.causes().isEmpty() ? "" : "; " + now.causes()));
    }

    private void tell(KubeObject object, ObjectState state, String detail) {
        ReleaseEvent event = new ReleaseEvent.Progressed(ObjectId.of(object.body()), state, detail);
        if (!event.equals(told.put(object.key(), event))) {
            context.tell(event);
        }
    }

    private synchronized List<KubeObject> examined() {
        return unready.values().stream()
                .map(Unready::object)
                .limit(MOST_EXAMINED)
                .toList();
    }

    private void diagnose(KubeObject object) {
        UnreadyDiagnoser diagnoser = new UnreadyDiagnoser(context.api(), object);
        List<ContainerLog> logs = diagnoser.lastLogLines().stream()
                .map(log -> ContainerLog.of(log, object.namespace()))
                .toList();
        context.tell(new ReleaseEvent.Diagnosed(
                ObjectId.of(object.body()), diagnoser.causes(), diagnoser.warningEvents(), logs));
    }
}
