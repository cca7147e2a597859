package dev.pintle.release.internal.hook;

import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.plan.EarlierObjects;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.wait.WaitOptions;
import java.time.Clock;
import java.util.function.Consumer;

/** Makes the runners and cleaners of hooks, and settles those of a run that was killed. */
public record Hooks(ClusterReader cluster, ClusterWriter writer, Clock clock, Events events) {
    /** How hooks are written and awaited. */
    public record Options(WriteMethod method, WaitOptions waiting, boolean takesOwnership, EarlierObjects earlier) {
        /** For an operation that makes no revision. */
        public static Options of(boolean serverSide, WaitOptions waiting, EarlierObjects earlier) {
            return new Options(
                    serverSide ? new WriteMethod.ServerSide(false) : new WriteMethod.ClientSide(),
                    waiting,
                    false,
                    earlier);
        }
    }

    /** The runner saves the revision whenever a hook starts, and when those of an event have ended. */
    public HookRunner runner(Revision revision, Options options, Consumer<Revision> save) {
        return new HookRunner(cluster, writer.applier(), cleaner(revision, options), clock, events, revision, save);
    }

    /** See {@link InterruptedHooks#settle}. */
    public Revision settleInterrupted(Revision revision, WaitOptions waiting) {
        return new InterruptedHooks(
                        cluster, cleaner(revision, Options.of(true, waiting, EarlierObjects.NONE)), clock, revision)
                .settle();
    }

    private HookCleaner cleaner(Revision revision, Options options) {
        return new HookCleaner(
                cluster,
                writer.remover(),
                writer.waiter(options.waiting()),
                events,
                cluster.ownership(revision.name()),
                options);
    }
}
