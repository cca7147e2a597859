package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.objects.KubeObject;

/** Hears how a wait is going. */
public interface WaitObserver {
    /** On any thread, and perhaps more than once. */
    void met(KubeObject object);

    /** On any thread, whenever there is news of the object. */
    void unmet(KubeObject object, boolean hasFailed, String verdict);

    /** On the waiting thread, at least every few seconds. An exception from it ends the wait. */
    void stillWaiting();
}
