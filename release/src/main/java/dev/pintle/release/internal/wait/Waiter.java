package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;

/** One way to wait. Each method returns when all is well, and otherwise fails, naming the objects that are not. */
public interface Waiter {
    /** Hears how a wait is going. */
    interface WaitObserver {
        /** On any thread, and perhaps more than once. */
        void met(KubeObject object);

        /** On any thread, whenever there is news of the object. */
        void unmet(KubeObject object, boolean hasFailed, String verdict);

        /** On the waiting thread, at least every few seconds. An exception from it ends the wait. */
        void stillWaiting();
    }

    /** Go's words for a timeout, which scripts look for. */
    String TIMED_OUT = "context deadline exceeded";

    void untilReady(List<KubeObject> objects, boolean withJobs);

    /** For hooks, of which only Jobs and Pods take time. */
    void untilFinished(List<KubeObject> objects);

    void untilGone(List<KubeObject> objects);
}
