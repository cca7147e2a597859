package dev.pintle.release;

import dev.pintle.release.ReleaseException.Reason;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Carries out a plan. The pending record is stored first, and whatever happens it does not stay pending. */
final class PlanRunner {
    /** What is done about a failure once it is recorded. */
    @FunctionalInterface
    interface Recovery {
        /** Returns the error that the user is to get. */
        OperationFailure after(Operation.Stage stage, OperationFailure failure, List<KubeObject> created);
    }

    private final ReleaseContext context;
    private final Plan plan;
    private final Records records;
    private final Pruner pruner;
    private final Lease lease;
    private final HookRunner hooks;
    private final CreatedObjects created = new CreatedObjects();
    private Operation.Stage stage = Operation.Stage.PRE_HOOKS;

    private PlanRunner(ReleaseContext context, Plan plan, Release pending, Lease lease) {
        this.context = context;
        this.plan = plan;
        this.records = context.records();
        this.pruner = context.pruner(pending.name());
        this.lease = lease;
        this.hooks = new HookRunner(
                context,
                pending,
                new HookRunner.Options(
                        plan.method() instanceof Method.Replace ? new Method.ClientSide() : plan.method(),
                        plan.request().waitStrategy(),
                        plan.request().timeout,
                        plan.request().takesOwnership,
                        plan.objects().earlier()),
                lease::write);
    }

    static Release run(ReleaseContext context, Plan plan, Recovery recovery) {
        Release pending = RecordSize.fitted(plan.pending(), context);
        Interruption.check();
        try (Lease lease = Lease.onNew(
                context,
                plan.operation().name().toLowerCase(Locale.ROOT),
                pending,
                plan.transition().history())) {
            return new PlanRunner(context, plan, pending, lease).run(recovery);
        }
    }

    private Release run(Recovery recovery) {
        try {
            store(plan.transition().atStart());
            Map<Boolean, List<StoredRevision>> surplus = plan.transition().pruned().stream()
                    .collect(Collectors.partitioningBy(plan.objects().recordsInUse()::contains));
            surplus.getOrDefault(false, List.of()).forEach(this::deleteRecord);
            rollOut();
            stage = Operation.Stage.RECORD;
            surplus.getOrDefault(true, List.of()).forEach(this::deleteRecord);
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
            context.waiter(request.waitStrategy(), request.timeout).untilReady(applied, request.waitsForJobs);
        }
        stage = Operation.Stage.POST_HOOKS;
        if (plan.owesPostInstallHooks()) {
            runOwedHooks();
        }
        runHooks();
    }

    private void runOwedHooks() {
        try {
            hooks.run(Operation.INSTALL.event(stage));
        } catch (OperationFailure e) {
            throw e.during("a post-install hook, which the stopped install still owed, failed");
        }
    }

    private void runHooks() {
        if (plan.request().runsHooks) {
            hooks.run(plan.operation().event(stage));
        }
    }

    private List<KubeObject> apply() {
        ObjectPlan objects = plan.objects();
        Applier applier = context.applier(created::note);
        created.expect(objects.changes());
        List<KubeObject> applied = plan.operation() == Operation.INSTALL && !objects.anyExists()
                ? applier.create(objects.target(), plan.method())
                : applier.update(objects.changes(), plan.method());
        pruner.prune(objects.removals()).orThrow();
        return applied;
    }

    /** Returns what kept any of it from being deleted. */
    private List<String> deleteCreated() {
        try {
            return pruner.prune(created.all().stream()
                            .map(object -> new Pruner.Candidate(
                                    object, Pruner.Cause.CREATED, ResourcePolicy.saysKeep(object.body())))
                            .toList())
                    .failures();
        } catch (OperationFailure e) {
            return List.of(e.getMessage());
        }
    }

    /** Too long a history is no reason to fail. */
    private void deleteRecord(StoredRevision surplus) {
        try {
            records.delete(surplus);
        } catch (OperationFailure e) {
            context.warn("cannot delete the old record " + surplus + ": " + e.getMessage());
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
        List<String> failures = plan.cleanedUpAfter().contains(stage) ? deleteCreated() : List.of();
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
        return recovery.after(stage, failure, created.all());
    }
}
