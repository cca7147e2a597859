package dev.pintle.release.internal.hook;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.plan.EarlierObjects;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.release.internal.wait.WaitOptions;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs the test hooks of a release's last revision. */
public record ReleaseTester(Records records, Hooks hooks, PodLogs podLogs, Events events, KnownSecrets secrets) {
    /** The revision with the runs of its tests, why they stopped if they did, and the pods' logs if they were asked for. */
    public record Result(Revision revision, Optional<String> failure, List<PodLogs.Log> logs) {}

    public Result test(String name, Predicate<String> selects, Duration timeout, boolean fetchesLogs) {
        StoredRevision tested = records.history(name).last();
        Revision stored = Revision.of(tested);
        secrets.noteRecord(stored.record());
        events.began(stored.number());
        // Helm stores the hooks that a filter passes after the others.
        Revision revision = stored.withHooks(stored.hooks().stream()
                .sorted(Comparator.comparing(hook -> selects.test(hook.name())))
                .toList());
        // An upgrade may supersede the revision meanwhile, and that must stand.
        Consumer<Revision> save =
                run -> records.amend(tested, current -> Revision.of(current).withHooks(run.hooks()));
        WaitOptions waiting = new WaitOptions(true, false, false, timeout);
        HookRunner runner =
                hooks.runner(revision, Hooks.Options.of(revision.isServerSide(), waiting, EarlierObjects.NONE), save);
        List<PodLogs.Log> logs = new ArrayList<>();
        Optional<String> failure = Optional.empty();
        try {
            runner.run(
                    HookEvent.TEST,
                    hook -> selects.test(hook.name()),
                    ran -> logs.addAll(fetchesLogs ? logsOf(ran) : List.of()));
        } catch (OperationFailure e) {
            failure = Optional.of(secrets.mask(e.getMessage()));
        } finally {
            save.accept(runner.revision());
        }
        return new Result(runner.revision(), failure, logs);
    }

    private List<PodLogs.Log> logsOf(List<KubeObject> objects) {
        List<PodLogs.Log> logs = new ArrayList<>();
        for (KubeObject object : objects) {
            try {
                logs.addAll(object.type().isPod() ? podLogs.of(object) : List.of());
            } catch (OperationFailure e) {
                events.warn("unable to get pod logs for " + object.name() + ": " + e.getMessage());
            }
        }
        return logs;
    }
}
