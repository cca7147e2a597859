package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.json.Tree;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.work.Deadline;
import dev.pintle.release.internal.work.Interruption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The latest state of each awaited object, as its watch reports it. Thread-safe. */
final class Sightings {
    private final Map<KubeObject.Key, Tree> latest = new HashMap<>();
    private final Set<KubeObject.Key> unsettled = new HashSet<>();
    private final BiPredicate<KubeObject, Tree> isSettled;
    private @Nullable RuntimeException fatal;
    private String trouble = "";

    /** The predicate gets {@link Tree#MISSING} for an object that is not there. */
    Sightings(List<KubeObject> objects, BiPredicate<KubeObject, Tree> isSettled) {
        this.isSettled = isSettled;
        objects.forEach(object -> unsettled.add(object.key()));
    }

    synchronized void saw(KubeObject object, Tree live) {
        if (isExpiredJob(object, live)) {
            return;
        }
        latest.put(object.key(), live);
        trouble = "";
        if (isSettled.test(object, live)) {
            unsettled.remove(object.key());
            notifyAll();
        } else {
            unsettled.add(object.key());
        }
    }

    /** A Job with a short time to live is deleted as soon as it ends, and the way that it ended still counts. */
    private boolean isExpiredJob(KubeObject object, Tree live) {
        return object.type().isJob()
                && !unsettled.contains(object.key())
                && (!live.isPresent()
                        || live.at("metadata", "deletionTimestamp").isPresent());
    }

    /** A watch has failed, and will be tried again. */
    synchronized void stumbled(ReleaseFailure failure) {
        trouble = failure.getMessage();
    }

    synchronized void abort(RuntimeException failure) {
        fatal = failure;
        notifyAll();
    }

    /**
     * The state when all had settled or the time was up.
     *
     * @param live has no entry for an object of which nothing was heard
     * @param trouble what last kept a watch from working, or empty
     */
    record Snapshot(Map<KubeObject.Key, Tree> live, boolean timedOut, String trouble) {}

    synchronized Snapshot await(Deadline deadline) {
        try {
            while (!unsettled.isEmpty() && fatal == null && !deadline.hasPassed()) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline.nanosLeft());
            }
        } catch (InterruptedException e) {
            throw Interruption.raise();
        }
        if (fatal != null) {
            throw fatal;
        }
        return new Snapshot(Map.copyOf(latest), !unsettled.isEmpty(), trouble);
    }
}
