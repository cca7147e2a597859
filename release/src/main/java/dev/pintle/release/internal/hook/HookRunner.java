package dev.pintle.release.internal.hook;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.readiness.JobCompletion;
import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the hooks of one revision, one at a time, and keeps its record up to date with them. */
public final class HookRunner {
    /** On a hook whose name the server generates, the revision that made it. No record has that name. */
    static final String ORIGIN = "pintle.dev/hook-of";

    /** A hook that has been written, with its objects as the server named them. */
    private record Run(HookRecord hook, List<ObjectChange> written) {
        List<KubeObject> objects() {
            return written.stream().map(ObjectChange::target).toList();
        }
    }

    private final ClusterReader cluster;
    private final Applier applier;
    private final HookCleaner cleaner;
    private final Clock clock;
    private final Events events;
    private final List<HookRecord> hooks;
    private final Revision release;
    private final Consumer<Revision> save;

    HookRunner(
            ClusterReader cluster,
            Applier applier,
            HookCleaner cleaner,
            Clock clock,
            Events events,
            Revision release,
            Consumer<Revision> save) {
        this.cluster = cluster;
        this.applier = applier;
        this.cleaner = cleaner;
        this.clock = clock;
        this.events = events;
        this.hooks = new ArrayList<>(release.hooks());
        this.release = release;
        this.save = save;
    }

    /** Adds {@link #ORIGIN} to an object with a generated name, so that it can be found after a kill. */
    static KubeObject traceable(KubeObject object, Revision release) {
        String origin = release.namespace() + "/" + release.name() + "/" + release.number();
        return object.name().isEmpty()
                ? object.withBody(object.body().withAt(origin, "metadata", "annotations", ORIGIN))
                : object;
    }

    /** The revision, with the runs of its hooks so far. */
    public Revision revision() {
        return release.withHooks(hooks);
    }

    public void run(HookEvent event) {
        run(event, hook -> true, objects -> {});
    }

    /**
     * Runs the selected hooks of an event, by weight and then name, and stops at the first that fails.
     *
     * @param beforeCleanup gets the objects of the hooks that ran, before their policies delete them
     */
    void run(HookEvent event, Predicate<HookRecord> selects, Consumer<List<KubeObject>> beforeCleanup) {
        List<Run> succeeded = new ArrayList<>();
        for (int index : order(event, selects)) {
            Run run = start(index, event);
            try {
                cleaner.waiter()
                        .untilFinished(run.objects().stream()
                                .filter(object -> !object.type().isJob()
                                        || JobCompletion.ofJob(object.body()).state() != State.CURRENT)
                                .toList());
                end(index, true);
                succeeded.add(run);
            } catch (CancellationException e) {
                end(index, false);
                throw e;
            } catch (OperationFailure e) {
                end(index, false);
                beforeCleanup.accept(objectsOf(Stream.concat(succeeded.stream(), Stream.of(run))));
                cleanUpAfterFailure(run, succeeded);
                throw e;
            }
        }
        if (!succeeded.isEmpty()) {
            save.accept(revision());
        }
        beforeCleanup.accept(objectsOf(succeeded.stream()));
        Collections.reverse(succeeded);
        for (Run run : succeeded) {
            showLogs(run, HookRecord.ON_SUCCESS);
            delete(run, HookRecord.ON_SUCCESS);
        }
    }

    private List<Integer> order(HookEvent event, Predicate<HookRecord> selects) {
        return IntStream.range(0, hooks.size())
                .boxed()
                .filter(index -> hooks.get(index).events().contains(event) && selects.test(hooks.get(index)))
                .sorted(Comparator.comparing(hooks::get, HookRecord.RUN_ORDER))
                .toList();
    }

    private Run start(int index, HookEvent event) {
        HookRecord hook = hooks.get(index);
        List<ObjectChange> changes = cleaner.makeWayFor(
                hook,
                objectsOf(hook, event).stream()
                        .map(object -> traceable(object, release))
                        .toList());

        hooks.set(index, hook.started(Timestamps.now(clock)));
        boolean created = false;
        try {
            save.accept(revision());
            List<KubeObject> named =
                    applier.applyHook(changes, cleaner.options().method());
            created = true;
            return new Run(
                    hook,
                    IntStream.range(0, named.size())
                            .mapToObj(i -> changes.get(i).withTarget(named.get(i)))
                            .toList());
        } catch (OperationFailure e) {
            boolean wasSpared = hook.hasPolicy(HookRecord.BEFORE_CREATION)
                    && changes.stream().anyMatch(ObjectChange::existed);
            throw new OperationFailure(
                    "warning: Hook " + event + " " + hook.source() + " failed: " + e.getMessage()
                            + (wasSpared
                                    ? "\nThe hook's object holds data or has the resource policy keep, so it is changed in place. To have it replaced, delete it"
                                    : ""),
                    e);
        } finally {
            if (!created) {
                end(index, false);
            }
        }
    }

    private void end(int index, boolean succeeded) {
        hooks.set(index, hooks.get(index).ended(Timestamps.now(clock), succeeded));
    }

    private List<KubeObject> objectsOf(HookRecord hook, HookEvent event) {
        try {
            List<JsonValue> documents = ManifestReader.documents(hook.manifest());
            if (documents.stream()
                    .anyMatch(document -> cluster.discovery()
                            .type(document.text("apiVersion"), document.text("kind"))
                            .isEmpty())) {
                // An earlier hook, or an operator of the release, may have defined the type by now.
                cluster.discovery().forget();
            }
            return cluster.manifests().resolve(documents, List.of());
        } catch (OperationFailure e) {
            throw e.during("unable to build kubernetes object for " + event + " hook " + hook.source());
        }
    }

    private static List<KubeObject> objectsOf(Stream<Run> runs) {
        return runs.flatMap(run -> run.objects().stream()).toList();
    }

    /** The hook's own failure is what the user has to see, so a failed cleanup only warns. */
    private void cleanUpAfterFailure(Run failed, List<Run> succeeded) {
        try {
            showLogs(failed, HookRecord.ON_FAILURE);
            delete(failed, HookRecord.ON_FAILURE);
            succeeded.forEach(run -> delete(run, HookRecord.ON_SUCCESS));
        } catch (OperationFailure e) {
            events.warn(e.getMessage());
        }
    }

    private void delete(Run run, String policy) {
        cleaner.cleanUp(run.hook(), run.written(), policy);
    }

    private void showLogs(Run run, String when) {
        try {
            for (KubeObject object : run.hook().isLogged(when) ? run.objects() : List.<KubeObject>of()) {
                new PodLogs(cluster.api()).of(object).forEach(events::hookLogged);
            }
        } catch (OperationFailure e) {
            events.warn("cannot read the logs of the hook " + run.hook() + ": " + e.getMessage());
        }
    }
}
