package dev.pintle.release;

import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.SafeListeners;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Passes one operation's events to the user's listeners, as public types with their secrets masked, and from one thread at a time.
 * It also remembers how far the operation got, for its failure to tell.
 */
final class EventPublisher implements Events {
    private final String release;
    private final String namespace;
    private final SafeListeners<ReleaseEvent> listeners;
    private final KnownSecrets secrets;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private volatile OptionalInt firstRevision = OptionalInt.empty();
    private volatile boolean isUndone;

    EventPublisher(
            String release, String namespace, List<Consumer<? super ReleaseEvent>> listeners, KnownSecrets secrets) {
        this.release = release;
        this.namespace = namespace;
        this.secrets = secrets;
        this.listeners = new SafeListeners<>(
                listeners, message -> new ReleaseEvent.Warned(release, namespace, secrets.mask(message)));
    }

    /** The revision that the operation has made or worked on, if it got that far. */
    OptionalInt revision() {
        return firstRevision;
    }

    boolean isUndone() {
        return isUndone;
    }

    @Override
    public void began(int revision) {
        firstRevision = OptionalInt.of(firstRevision.orElse(revision));
    }

    @Override
    public void undone() {
        isUndone = true;
    }

    @Override
    public void warn(String message) {
        warn(namespace, release, message);
    }

    @Override
    public void warn(String inNamespace, String ofRelease, String message) {
        if (warned.add(message)) {
            publish(new ReleaseEvent.Warned(ofRelease, inNamespace, secrets.mask(message)));
        }
    }

    @Override
    public void progressed(KubeObject object, Progress progress, String detail) {
        publish(new ReleaseEvent.Progressed(
                release,
                namespace,
                ObjectId.of(object.body()),
                ObjectState.valueOf(progress.name()),
                secrets.mask(detail)));
    }

    @Override
    public void unchanged(List<KubeObject> objects) {
        if (!objects.isEmpty()) {
            publish(new ReleaseEvent.Unchanged(
                    release,
                    namespace,
                    objects.stream().map(object -> ObjectId.of(object.body())).toList()));
        }
    }

    @Override
    public void skipped(int revision) {
        publish(new ReleaseEvent.Skipped(release, namespace, revision));
    }

    @Override
    public void undoing(OptionalInt revision) {
        publish(new ReleaseEvent.RollingBack(release, namespace, revision));
    }

    @Override
    public void kept(KubeObject object, Keep reason) {
        publish(new ReleaseEvent.Kept(
                release, namespace, ObjectId.of(object.body()), KeepReason.valueOf(reason.name())));
    }

    @Override
    public void diagnosed(
            KubeObject object, List<String> causes, List<String> warningEvents, List<PodLogs.Log> lastLines) {
        publish(new ReleaseEvent.Diagnosed(
                release,
                namespace,
                ObjectId.of(object.body()),
                causes.stream().map(secrets::mask).toList(),
                warningEvents.stream().map(secrets::mask).toList(),
                lastLines.stream().map(this::masked).toList()));
    }

    @Override
    public void hookLogged(PodLogs.Log log) {
        publish(new ReleaseEvent.HookLogged(release, namespace, masked(log)));
    }

    @Override
    public void defaultsHidden(List<String> keys) {
        publish(new ReleaseEvent.DefaultsHidden(release, namespace, keys));
    }

    @Override
    public void holderWatched(String operation, Duration patience) {
        publish(new ReleaseEvent.HolderWatched(release, namespace, operation, patience));
    }

    @Override
    public void installingInstead() {
        publish(new ReleaseEvent.InstallingInstead(release, namespace));
    }

    private ContainerLog masked(PodLogs.Log log) {
        ContainerLog plain = ContainerLog.of(log);
        return new ContainerLog(plain.pod(), plain.container(), secrets.mask(plain.text()));
    }

    private synchronized void publish(ReleaseEvent event) {
        listeners.tell(event);
    }
}
