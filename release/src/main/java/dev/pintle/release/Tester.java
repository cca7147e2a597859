package dev.pintle.release;

import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the test hooks of a release's last revision. */
record Tester(ReleaseContext context, TestRun request) {
    TestRun.Result test() {
        StoredRevision tested = context.history(request.name).last();
        Release release = selectedLast(Release.of(tested));
        // An upgrade may supersede the revision meanwhile, and that must stand.
        Consumer<Release> save = run ->
                context.records().amend(tested, current -> Release.of(current).withHooks(run.hooks()));
        boolean serverSide = release.applyMethod().equals(Optional.of(ApplyMethod.SERVER_SIDE));
        HookRunner hooks = new HookRunner(
                context,
                release,
                HookRunner.Options.of(serverSide, WaitStrategy.WATCHER, request.timeout, EarlierObjects.none(context)),
                save);
        List<ContainerLog> logs = new ArrayList<>();
        String failure = "";
        try {
            hooks.run(
                    "test",
                    hook -> request.selects.test(hook.name()),
                    ran -> logs.addAll(request.fetchesLogs ? logsOf(ran) : List.of()));
        } catch (OperationFailure e) {
            failure = e.getMessage();
        } finally {
            save.accept(hooks.release());
        }
        return new TestRun.Result(hooks.release(), failure, logs);
    }

    /** Helm stores the hooks that a filter passes after the others. */
    private Release selectedLast(Release release) {
        return release.withHooks(release.hooks().stream()
                .sorted(Comparator.comparing(hook -> request.selects.test(hook.name())))
                .toList());
    }

    private List<ContainerLog> logsOf(List<KubeObject> objects) {
        List<ContainerLog> logs = new ArrayList<>();
        for (KubeObject object : objects) {
            try {
                logs.addAll(object.type().isPod() ? ContainerLog.of(object, context.api()) : List.of());
            } catch (OperationFailure e) {
                context.warn("unable to get pod logs for " + object.name() + ": " + e.getMessage());
            }
        }
        return logs;
    }
}
