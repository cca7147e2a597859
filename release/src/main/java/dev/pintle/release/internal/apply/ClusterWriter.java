package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.wait.WaitOptions;
import dev.pintle.release.internal.wait.WaitReporter;
import dev.pintle.release.internal.wait.Waiter;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * Makes the appliers, removers and waiters of one operation, each of which reports its progress.
 *
 * @param guard throws once the operation has lost its hold on the release
 */
public record ClusterWriter(ClusterReader cluster, Clock clock, Events events, Runnable guard) {
    public Applier applier() {
        return applier(outcome -> {});
    }

    public Applier applier(Consumer<Applier.Outcome> listener) {
        return new Applier(cluster.api(), cluster.discovery(), listener.andThen(outcome -> {
            if (outcome.failure() == null && outcome.effect() != Applier.Effect.UNCHANGED) {
                events.progressed(
                        outcome.object(),
                        Events.Progress.APPLIED,
                        outcome.effect() == Applier.Effect.RECREATED ? "recreated" : "");
            }
        }));
    }

    public Remover remover() {
        return new Remover(cluster.api(), object -> events.progressed(object, Events.Progress.DELETED, ""));
    }

    public Waiter waiter(WaitOptions options) {
        return new WaitReporter(cluster, options, clock, events, guard);
    }
}
