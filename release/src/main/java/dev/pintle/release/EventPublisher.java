package dev.pintle.release;

import dev.pintle.release.ReleasePlan.Keep;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.Events;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Passes one operation's events to the user's listener, as public types with their secrets masked, and from one thread at a time. */
final class EventPublisher implements Events {
    private final Consumer<ReleaseEvent> listener;
    private final KnownSecrets secrets;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    EventPublisher(Consumer<ReleaseEvent> listener, KnownSecrets secrets) {
        this.secrets = secrets;
        this.listener = listener;
    }

    @Override
    public void warn(String message) {
        if (warned.add(message)) {
            publish(new ReleaseEvent.Warned(secrets.mask(message)));
        }
    }

    @Override
    public void progressed(KubeObject object, Progress progress, String detail) {
        publish(new ReleaseEvent.Progressed(
                ObjectId.of(object.body()), ObjectState.valueOf(progress.name()), secrets.mask(detail)));
    }

    @Override
    public void unchanged(List<KubeObject> objects) {
        if (!objects.isEmpty()) {
            publish(new ReleaseEvent.Unchanged(
                    objects.stream().map(object -> ObjectId.of(object.body())).toList()));
        }
    }

    @Override
    public void skipped(String release, int revision) {
        publish(new ReleaseEvent.Skipped(release, revision));
    }

    @Override
    public void undoing(String release, OptionalInt revision) {
        publish(new ReleaseEvent.RollingBack(release, revision));
    }

    @Override
    public void kept(KubeObject object, Keep reason) {
        publish(new ReleaseEvent.Kept(ObjectId.of(object.body()), KeepReason.valueOf(reason.name())));
    }

    @Override
    public void diagnosed(
            KubeObject object, List<String> causes, List<String> warningEvents, List<PodLogs.Log> lastLines) {
        publish(new ReleaseEvent.Diagnosed(
                ObjectId.of(object.body()),
                causes.stream().map(secrets::mask).toList(),
                warningEvents.stream().map(secrets::mask).toList(),
                lastLines.stream().map(this::masked).toList()));
    }

    @Override
    public void hookLogged(PodLogs.Log log) {
        publish(new ReleaseEvent.HookLogged(masked(log)));
    }

    @Override
    public void defaultsHidden(List<String> keys) {
        publish(new ReleaseEvent.DefaultsHidden(keys));
    }

    @Override
    public void holderWatched(String release, String operation, Duration patience) {
        publish(new ReleaseEvent.HolderWatched(release, operation, patience));
    }

    @Override
    public void installingInstead(String release) {
        publish(new ReleaseEvent.InstallingInstead(release));
    }

    private ContainerLog masked(PodLogs.Log log) {
        ContainerLog plain = ContainerLog.of(log);
        return new ContainerLog(plain.pod(), plain.container(), secrets.mask(plain.text()));
    }

    private synchronized void publish(ReleaseEvent event) {
        listener.accept(event);
    }
}
