package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Interruption;
import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.Stored;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Carries out a plan. The pending record is stored first, and whatever happens it does not stay pending. */
final class Runner {
    /** What is done about a failure once it is recorded. */
    @FunctionalInterface
    interface Recovery {
        /** Returns the error that the user is to get. */
        OperationFailure after(Operation.Stage stage, OperationFailure failure);
    }

    private final Session session;
    private final Plan plan;
    private final Records records;
    private final Orphans orphans;
    private final Lease lease;
    private final HookRunner hooks;
    private Operation.Stage stage = Operation.Stage.PRE_HOOKS;
    private List<KubeObject> created = List.of();

    private Runner(Session session, Plan plan, Release pending, Orphans orphans, Lease lease) {
        this.session = session;
        this.plan = plan;
        this.records = session.records();
        this.orphans = orphans;
        this.lease = lease;
        this.hooks = new HookRunner(
                session,
                pending,
                plan.method() instanceof Method.ServerSide,
                plan.request().waitStrategy(),
                plan.request().timeout,
                lease::write);
    }

    static Release run(Session session, Plan plan, Recovery recovery) {
        Release pending = RecordSize.fitted(plan.pending(), session);
        Orphans orphans = plan.orphans(session);
        Interruption.check();
        try (Lease lease = Lease.onNew(
                session,
                plan.operation().name().toLowerCase(Locale.ROOT),
                pending,
                plan.transition().history())) {
            return new Runner(session, plan, pending, orphans, lease).run(recovery);
        }
    }

    private Release run(Recovery recovery) {
        try {
            store(plan.transition().atStart());
            Map<Boolean, List<Stored>> surplus =
                    plan.transition().pruned().stream().collect(Collectors.partitioningBy(this::namesLiveObjects));
            surplus.getOrDefault(false, List.of()).forEach(this::prune);
            rollOut();
            stage = Operation.Stage.RECORD;
            surplus.getOrDefault(true, List.of()).stream()
                    .filter(record -> !orphans.mayBeNamedBy(record))
                    .forEach(this::prune);
            List<Release> writes = plan.transition().onSuccess(hooks.release());
            store(writes);
            return writes.get(writes.size() - 1);
        } catch (OperationFailure | CancellationException e) {
            throw Interruption.suspendedFor(() -> fail(
                    new ReasonedFailure(
                            Reason.ROLLOUT_FAILED, plan.operation().reason(stage, String.valueOf(e.getMessage())), e),
                    recovery));
        } catch (RuntimeException e) {
            Interruption.suspendedFor(() -> record(new OperationFailure(String.valueOf(e.getMessage()), e)));
            throw e;
        }
    }

    /** If this rollout fails too, such a record is all that knows of them. */
    private boolean namesLiveObjects(Stored record) {
        return orphans.mayBeNamedBy(record)
                || (record.equals(plan.transition().base()) && !plan.dropped().isEmpty());
    }

    private void store(List<Release> writes) {
        for (Release write : writes) {
            if (write.revision() == plan.pending().revision()) {
                lease.finish(write);
            } else {
                records.amend(
                        plan.transition().history().find(write.revision()).orElseThrow(),
                        current -> Release.of(current).with(write.status(), write.description()));
            }
        }
    }

    private void rollOut() {
        runHooks();
        stage = Operation.Stage.APPLY;
        List<KubeObject> applied = apply();
        stage = Operation.Stage.WAIT;
        Rollout<?> request = plan.request();
        if (request.waitStrategy() != WaitStrategy.HOOK_ONLY) {
            session.waiter(request.waitStrategy(), request.timeout).untilReady(applied, request.waitsForJobs);
        }
        stage = Operation.Stage.POST_HOOKS;
        runHooks();
    }

    private void runHooks() {
        if (plan.request().runsHooks) {
            hooks.run(plan.operation().event(stage));
        }
    }

    private List<KubeObject> apply() {
        Applier applier = session.applier();
        boolean isFresh =
                plan.operation() == Operation.INSTALL && plan.current().isEmpty();
        Applier.Result result = isFresh
                ? applier.create(plan.target(), plan.method())
                : applier.update(plan.current(), plan.target(), plan.method());
        created = result.created();
        List<KubeObject> applied = result.objectsOrThrow();
        removeDropped();
        orphans.remove(Remover.BACKGROUND);
        return applied;
    }

    /** Here Helm reads the policy from the live object. One that another release has taken over stays too. */
    private void removeDropped() {
        Predicate<Tree> isOurs =
                live -> !new Ownership(plan.pending().name(), session.namespace()).isClaimedByAnother(live);
        session.remover()
                .deleteIf(
                        plan.dropped(),
                        isOurs.and(live -> !live.text("metadata", "annotations", Remover.POLICY)
                                .equals(Remover.KEEP)),
                        Remover.BACKGROUND)
                .orThrow();
    }

    /** Too long a history is no reason to fail. */
    private void prune(Stored surplus) {
        try {
            records.delete(surplus);
        } catch (OperationFailure e) {
            session.warn("cannot delete the old record " + surplus + ": " + e.getMessage());
        }
    }

    /** Returns what kept the failure from being recorded, or empty. */
    private String record(OperationFailure failure) {
        try {
            store(plan.transition().onFailure(hooks.release(), stage, failure.getMessage()));
            return "";
        } catch (OperationFailure | CancellationException | ReleaseException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private OperationFailure fail(OperationFailure failure, Recovery recovery) {
        // While the release is still held, so that no later run has adopted them.
        List<String> failures = plan.cleanedUpAfter().contains(stage)
                ? session.remover().delete(created).failures()
                : List.of();
        String obstacle = record(failure);
        if (!obstacle.isEmpty()) {
            return new OperationFailure(
                    failure.getMessage() + "\nrevision " + plan.pending().revision() + " is still "
                            + plan.operation().pending + ", and the next run takes it over: " + obstacle,
                    failure);
        }
        if (!failures.isEmpty()) {
            return new OperationFailure(
                    "an error occurred while cleaning up resources. original "
                            + plan.operation().name().toLowerCase(Locale.ROOT) + " error: " + failure.getMessage()
                            + ": unable to cleanup resources: " + String.join(", ", failures),
                    failure);
        }
        return recovery.after(stage, failure);
    }
}
