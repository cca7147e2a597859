package dev.pintle.release;

import dev.pintle.chart.Event;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/** Something that happened during an operation. Later versions add more kinds, so ignore those you don't know. */
public interface ReleaseEvent extends Event {
    /** The release's name. It is empty only for the API server's warning about a request that is for no one release, such as a list. */
    String release();

    /** The release's namespace, which need not be that of the object that the event is about. */
    String namespace();

    /** From the chart, the API server or Pintle. Each is told once in an operation. */
    record Warned(String release, String namespace, String message) implements ReleaseEvent {}

    /** An object has been applied or deleted, or there is news of one that is awaited. The detail may be empty. */
    record Progressed(String release, String namespace, ObjectId object, ObjectState state, String detail)
            implements ReleaseEvent {}

    /** The objects that were as wanted already. It comes once the others are applied, and stands for their {@link ObjectState#APPLIED}. */
    record Unchanged(String release, String namespace, List<ObjectId> objects) implements ReleaseEvent {}

    /** {@link Upgrade#skipUnchanged} has found nothing to do, so this revision stays the last. */
    record Skipped(String release, String namespace, int revision) implements ReleaseEvent {}

    /**
     * A change has failed, and {@link ChartRollout#rollbackOnFailure} now undoes it. The events that follow are of that.
     *
     * @param toRevision empty for an install, which is uninstalled
     */
    record RollingBack(String release, String namespace, OptionalInt toRevision) implements ReleaseEvent {}

    /** An object that the change would have deleted stays in the cluster, with the ownership marks that it has. */
    record Kept(String release, String namespace, ObjectId object, KeepReason reason) implements ReleaseEvent {}

    /** {@link Upgrade.EarlierValues#REUSE} hides these new defaults of the chart, such as {@code probe.port}. */
    record DefaultsHidden(String release, String namespace, List<String> keys) implements ReleaseEvent {}

    /** What could be found out about an object that has failed a wait or a hook. None of it is stored, since logs may hold secrets. */
    record Diagnosed(
            String release,
            String namespace,
            ObjectId object,
            List<String> causes,
            List<String> warningEvents,
            List<ContainerLog> lastLogLines)
            implements ReleaseEvent {}

    /** Another operation holds the release. It is watched for at most so long, and taken over if it shows no sign of life. */
    record HolderWatched(String release, String namespace, String operation, Duration patience)
            implements ReleaseEvent {}

    /** An upgrade has found nothing to upgrade, and is going to install. */
    record InstallingInstead(String release, String namespace) implements ReleaseEvent {}

    /** What a container of a hook wrote, if the hook's {@code helm.sh/hook-output-log-policy} asks for it. */
    record HookLogged(String release, String namespace, ContainerLog log) implements ReleaseEvent {}
}
