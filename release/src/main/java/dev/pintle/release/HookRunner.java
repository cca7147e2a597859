package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.readiness.State;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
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
final class HookRunner {
    /** On a hook whose name the server generates, the revision that made it. No record has that name. */
    static final String ORIGIN = "pintle.dev/hook-of";

    /** How hooks are written and awaited. */
    record Options(
            Method method, WaitStrategy strategy, Duration timeout, boolean takesOwnership, EarlierObjects earlier) {
        /** For an operation that makes no revision. */
        static Options of(boolean serverSide, WaitStrategy strategy, Duration timeout, EarlierObjects earlier) {
            return new Options(
                    serverSide ? new Method.ServerSide(false) : new Method.ClientSide(),
                    strategy,
                    timeout,
                    false,
                    earlier);
        }
    }

    /** A hook that has been written, with its objects as the server named them. */
    private record Run(Hook hook, List<ObjectChange> written) {
        List<KubeObject> objects() {
            return written.stream().map(ObjectChange::target).toList();
        }
    }

    private final ReleaseContext context;
    private final Method method;
    private final Waiter waiter;
    private final HookCleaner cleaner;
    private final List<Hook> hooks;
    private final Release release;
    private final Consumer<Release> save;

    HookRunner(ReleaseContext context, Release release, Options options, Consumer<Release> save) {
        this.save = save;
        this.context = context;
        this.release = release;
        this.method = options.method();
        this.waiter = context.waiter(options.strategy(), options.timeout());
        this.cleaner = new HookCleaner(context, context.ownership(release.name()), options, waiter);
        this.hooks = new ArrayList<>(release.hooks());
    }

    /** The object with what it takes to find it again after a kill. */
    static KubeObject traceable(KubeObject object, Release release) {
        String origin = release.namespace() + "/" + release.name() + "/" + release.revision();
        return object.name().isEmpty()
                ? object.withBody(object.body().withAt(origin, "metadata", "annotations", ORIGIN))
                : object;
    }

    /** With the runs so far. */
    Release release() {
        return release.withHooks(hooks);
    }

    void run(String event) {
        run(event, hook -> true, objects -> {});
    }

    /**
     * Stops at the first hook that fails.
     *
     * @param beforeCleanup gets the objects of the hooks that ran, before their policies delete them
     */
    void run(String event, Predicate<Hook> selects, Consumer<List<KubeObject>> beforeCleanup) {
        List<Run> succeeded = new ArrayList<>();
        for (int index : order(event, selects)) {
            Run run = start(index, event);
            try {
                waiter.untilFinished(run.objects().stream()
                        .filter(object -> !object.type().isJob()
                                || Completion.ofJob(object.body()).state() != State.CURRENT)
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
            save.accept(release());
        }
        beforeCleanup.accept(objectsOf(succeeded.stream()));
        Collections.reverse(succeeded);
        for (Run run : succeeded) {
            showLogs(run, Hook.ON_SUCCESS);
            delete(run, Hook.ON_SUCCESS);
        }
    }

    private List<Integer> order(String event, Predicate<Hook> selects) {
        return IntStream.range(0, hooks.size())
                .boxed()
                .filter(index -> hooks.get(index).events().contains(event) && selects.test(hooks.get(index)))
                .sorted(Comparator.comparing(hooks::get, Hook.RUN_ORDER))
                .toList();
    }

    private Run start(int index, String event) {
        Hook hook = hooks.get(index);
        List<ObjectChange> changes = cleaner.makeWayFor(
                hook,
                objectsOf(hook, event).stream()
                        .map(object -> traceable(object, release))
                        .toList());

        hooks.set(index, hook.started(context.now()));
        boolean created = false;
        try {
            save.accept(release());
            List<KubeObject> named = context.applier().applyHook(changes, method);
            created = true;
            return new Run(
                    hook,
                    IntStream.range(0, named.size())
                            .mapToObj(i -> changes.get(i).withTarget(named.get(i)))
                            .toList());
        } catch (OperationFailure e) {
            boolean wasSpared =
                    hook.hasPolicy(Hook.BEFORE_CREATION) && changes.stream().anyMatch(ObjectChange::existed);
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
        hooks.set(index, hooks.get(index).ended(context.now(), succeeded));
    }

    private List<KubeObject> objectsOf(Hook hook, String event) {
        try {
            List<JsonValue> documents = ManifestReader.documents(hook.manifest());
            if (documents.stream()
                    .anyMatch(document -> context.discovery()
                            .type(document.text("apiVersion"), document.text("kind"))
                            .isEmpty())) {
                // An earlier hook, or an operator of the release, may have defined the type by now.
                context.discovery().forget();
            }
            return context.manifests().resolve(documents, List.of());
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
            showLogs(failed, Hook.ON_FAILURE);
            delete(failed, Hook.ON_FAILURE);
            succeeded.forEach(run -> delete(run, Hook.ON_SUCCESS));
        } catch (OperationFailure e) {
            context.warn(e.getMessage());
        }
    }

    private void delete(Run run, String policy) {
        cleaner.cleanUp(run.hook(), run.written(), policy);
    }

    private void showLogs(Run run, String when) {
        try {
            for (KubeObject object : run.hook().isLogged(when) ? run.objects() : List.<KubeObject>of()) {
                ContainerLog.of(object, context.api()).forEach(log -> context.tell(new ReleaseEvent.HookLogged(log)));
            }
        } catch (OperationFailure e) {
            context.warn("cannot read the logs of the hook " + run.hook() + ": " + e.getMessage());
        }
    }
}
