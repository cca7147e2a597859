package dev.pintle.release.internal.report;

import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.KubeObject;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/** Hears what happens during one operation, on any thread. */
public interface Events {
    /** What has been done with an object, or has been seen to happen to it. */
    enum Progress {
        APPLIED,
        WAITING,
        READY,
        COMPLETED,
        FAILED,
        DELETED
    }

    /** Why an object is not deleted. The public {@code KeepReason} has the same constants, and explains them. */
    enum Keep {
        HOLDS_DATA,
        RESOURCE_POLICY,
        HOLDS_KEPT_OBJECT,
        ADOPTED,
        NOT_OWNED
    }

    /** A warning that is repeated is passed on only once. */
    void warn(String message);

    /** A warning about a release that need not be the operation's own. */
    void warn(String namespace, String release, String message);

    /** The operation has begun to work on this revision, which a failure then names. Only the first call counts. */
    void began(int revision);

    /** A failed rollout has been undone. */
    void undone();

    void progressed(KubeObject object, Progress progress, String detail);

    /** The objects of a rollout that were as wanted already. There may be none. */
    void unchanged(List<KubeObject> objects);

    /** An upgrade makes no revision, since this one has it all. */
    void skipped(int revision);

    /** A failed rollout is about to be undone: by a rollback to this revision or, if there is none, by deleting what it made. */
    void undoing(OptionalInt revision);

    void kept(KubeObject object, Keep reason);

    void diagnosed(KubeObject object, List<String> causes, List<String> warningEvents, List<PodLogs.Log> lastLines);

    void hookLogged(PodLogs.Log log);

    void defaultsHidden(List<String> keys);

    void holderWatched(String operation, Duration patience);

    void installingInstead();
}
