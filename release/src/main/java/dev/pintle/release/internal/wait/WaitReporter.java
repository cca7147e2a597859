package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.inspect.UnreadyDiagnoser;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.wait.Waiter.WaitObserver;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** A waiter that tells how each object is doing and, if the wait fails, why. */
public final class WaitReporter implements Waiter, WaitObserver {
    /** Each object that is examined costs requests, and a few are enough to see the cause. */
    private static final int MOST_EXAMINED = 10;

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(3);

    private record Unready(KubeObject object, Events.Progress state, String verdict, String causes) {}

    private final ApiClient api;
    private final Events events;
    private final Runnable guard;
    private final Waiter waiter;
    private final Map<KubeObject.Key, Unready> unready = new LinkedHashMap<>();
    private final Map<KubeObject.Key, String> told = new HashMap<>();
    private Events.Progress goal = Events.Progress.READY;
    private Deadline nextLook = Deadline.after(Duration.ZERO);

    /** The guard runs every few seconds, and ends the wait by throwing. */
    public WaitReporter(ClusterReader cluster, WaitOptions options, Clock clock, Events events, Runnable guard) {
        this.api = cluster.api();
        this.events = events;
        this.guard = guard;
        this.waiter = options.isLegacy()
                ? new LegacyWaiter(api, cluster.discovery(), options.timeout(), this)
                : new StatusWaiter(api, cluster.discovery(), clock, options.timeout(), this);
    }

    @Override
    public void untilReady(List<KubeObject> objects, boolean withJobs) {
        report(Events.Progress.READY, () -> waiter.untilReady(objects, withJobs));
    }

    @Override
    public void untilFinished(List<KubeObject> objects) {
        report(Events.Progress.COMPLETED, () -> waiter.untilFinished(objects));
    }

    @Override
    public void untilGone(List<KubeObject> objects) {
        report(Events.Progress.DELETED, () -> waiter.untilGone(objects));
    }

    private void report(Events.Progress wanted, Runnable wait) {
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
        } catch (CancellationException e) {
            throw new ObjectFailure.Interrupted(unreadyObjects());
        }
    }

    @Override
    public synchronized void met(KubeObject object) {
        // Its deletion has been told already.
        if (unready.remove(object.key()) != null || goal != Events.Progress.DELETED) {
            tell(object, goal, "");
        }
    }

    @Override
    public synchronized void unmet(KubeObject object, boolean hasFailed, String verdict) {
        Unready before = unready.get(object.key());
        note(new Unready(
                object,
                hasFailed ? Events.Progress.FAILED : Events.Progress.WAITING,
                verdict,
                before == null ? "" : before.causes()));
    }

    /** A workload's own status does not say what is wrong with its pods. */
    @Override
    public void stillWaiting() {
        guard.run();
        if (nextLook.hasPassed()) {
            for (KubeObject object : examined()) {
                noteCauses(object, String.join("; ", new UnreadyDiagnoser(api, object).causes()));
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

    private void tell(KubeObject object, Events.Progress state, String detail) {
        String news = state + detail;
        if (!news.equals(told.put(object.key(), news))) {
            events.progressed(object, state, detail);
        }
    }

    private synchronized List<KubeObject> unreadyObjects() {
        return unready.values().stream().map(Unready::object).toList();
    }

    private List<KubeObject> examined() {
        return unreadyObjects().stream().limit(MOST_EXAMINED).toList();
    }

    private void diagnose(KubeObject object) {
        UnreadyDiagnoser diagnoser = new UnreadyDiagnoser(api, object);
        events.diagnosed(object, diagnoser.causes(), diagnoser.warningEvents(), diagnoser.lastLogLines());
    }
}
