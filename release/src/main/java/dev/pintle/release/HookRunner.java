package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.readiness.Completion;
import dev.pintle.release.internal.readiness.State;
import dev.pintle.release.internal.wait.Waiter;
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
    /** A hook that has been created, with the objects as the server named them. */
    private record Run(Hook hook, List<KubeObject> objects) {}

    private final Session session;
    private final Method method;
    private final WaitStrategy strategy;
    private final Waiter waiter;
    private final List<Hook> hooks;
    private final Release release;
    private final Consumer<Release> save;

    HookRunner(
            Session session,
            Release release,
            boolean serverSide,
            WaitStrategy strategy,
            Duration timeout,
            Consumer<Release> save) {
        this.save = save;
        this.session = session;
        this.release = release;
        this.method = serverSide ? new Method.ServerSide(false, false) : new Method.ClientSide(false);
        this.strategy = strategy;
        this.waiter = session.waiter(strategy, timeout);
        this.hooks = new ArrayList<>(release.hooks());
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

    /**
     * For a revision whose operation was killed. Waits for a hook that is still running, such as a migration, and applies
     * the delete policies that the operation did not get to. Returns the revision with how the runs ended.
     */
    Release settleEarlierRuns() {
        for (int index = 0; index < hooks.size(); index++) {
            Hook hook = hooks.get(index);
            if (hook.phase().isEmpty() || hook.events().equals(List.of("test"))) {
                continue;
            }
            List<KubeObject> left = session.objects(hook.manifest(), "hook " + hook.source()).stream()
                    .flatMap(this::instancesOf)
                    .toList();
            if (hook.phase().equals("Running")) {
                end(index, !left.isEmpty() && outlast(hook, left));
            }
            // A generated name may be another release's.
            delete(
                    new Run(hook, hook.name().isEmpty() ? List.of() : left),
                    hooks.get(index).phase().equals("Succeeded") ? Hook.ON_SUCCESS : Hook.ON_FAILURE);
        }
        return release();
    }

    /** With their status. An ordinary object may have the name by now. A generated name is not recorded, so every run that has not ended may be the one. */
    private Stream<KubeObject> instancesOf(KubeObject object) {
        if (!object.name().isEmpty()) {
            return session
                    .api()
                    .find(object.target())
                    .filter(live ->
                            live.at("metadata", "annotations", "helm.sh/hook").isPresent())
                    .map(object::withBody)
                    .stream();
        }
        String prefix = object.body().text("metadata", "generateName");
        return (object.type().isJob() || object.type().isPod()
                        ? session.api().list(object.collection())
                        : List.<Tree>of())
                .stream()
                        .filter(live -> live.text("metadata", "generateName").equals(prefix))
                        .map(live -> object.withBody(
                                live.with("apiVersion", object.type().apiVersion())
                                        .with("kind", object.type().kind())))
                        .filter(HookRunner::isRunning);
    }

    /** Returns whether it succeeded. */
    private boolean outlast(Hook hook, List<KubeObject> objects) {
        try {
            waiter.untilFinished(objects);
            return true;
        } catch (OperationFailure e) {
            if (objects.stream().flatMap(this::instancesOf).anyMatch(HookRunner::isRunning)) {
                throw e.during(
                        "the hook " + hook + " of a run that was stopped is still running. Wait for it, or delete it");
            }
            return false;
        }
    }

    private static boolean isRunning(KubeObject live) {
        return (live.type().isJob() || live.type().isPod())
                && (live.type().isJob() ? Completion.ofJob(live.body()) : Completion.ofPod(live.body())).state()
                        == State.IN_PROGRESS;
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
        List<KubeObject> objects = objectsOf(hook, event);
        delete(new Run(hook, objects), Hook.BEFORE_CREATION);
        hooks.set(index, hook.started(session.now()));
        boolean created = false;
        try {
            save.accept(release());
            List<KubeObject> named = session.applier().createHook(objects, method);
            created = true;
            return new Run(hook, named);
        } catch (OperationFailure e) {
            throw e.during("warning: Hook " + event + " " + hook.source() + " failed");
        } finally {
            if (!created) {
                end(index, false);
            }
        }
    }

    private void end(int index, boolean succeeded) {
        hooks.set(index, hooks.get(index).ended(session.now(), succeeded));
    }

    private List<KubeObject> objectsOf(Hook hook, String event) {
        try {
            List<Tree> documents = ManifestReader.documents(hook.manifest());
            if (documents.stream()
                    .anyMatch(document -> session.discovery()
                            .type(document.text("apiVersion"), document.text("kind"))
                            .isEmpty())) {
                // An earlier hook, or an operator of the release, may have defined the type by now.
                session.discovery().forget();
            }
            return session.manifests().resolve(documents, List.of());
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
            session.warn(e.getMessage());
        }
    }

    /** An old Job or Pod is always waited out, or its result could be taken for that of the new run. */
    private void delete(Run run, String when) {
        if (run.hook().isDeleted(when)) {
            List<KubeObject> deleted =
                    session.remover().delete(run.objects()).orThrow().deleted();
            Predicate<KubeObject> runsAgain = object -> when.equals(Hook.BEFORE_CREATION)
                    && (object.type().isJob() || object.type().isPod());
            waiter.untilGone(deleted.stream()
                    .filter(object -> strategy != WaitStrategy.HOOK_ONLY || runsAgain.test(object))
                    .toList());
        }
    }

    private void showLogs(Run run, String when) {
        try {
            for (KubeObject object : run.hook().isLogged(when) ? run.objects() : List.<KubeObject>of()) {
                ContainerLog.of(object, session.api()).forEach(log -> session.tell(new ReleaseEvent.HookLogged(log)));
            }
        } catch (OperationFailure e) {
            session.warn("cannot read the logs of the hook " + run.hook() + ": " + e.getMessage());
        }
    }
}
