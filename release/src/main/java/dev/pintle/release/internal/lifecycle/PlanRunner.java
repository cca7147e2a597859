package dev.pintle.release.internal.lifecycle;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.ClusterWriter;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.hook.HookRunner;
import dev.pintle.release.internal.hook.Hooks;
import dev.pintle.release.internal.lock.Lease;
import dev.pintle.release.internal.lock.Leases;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.plan.ObjectPlan;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.plan.RemovalPlanner;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.TimeLimit;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Carries out a plan. The pending record is stored first, and whatever happens it does not stay pending. */
public record PlanRunner(
        ClusterReader cluster,
        ClusterWriter writer,
        Records records,
        Leases leases,
        Hooks hooks,
        Pruner pruner,
        PreflightGate gate,
        Events events,
        TimeLimit timeLimit) {
    /**
     * What is done about a failure.
     *
     * @param cleanedUpAfter the stages whose failure deletes what the rollout has created
     * @param undo runs once the failure is recorded
     */
    record Recovery(Set<Operation.Stage> cleanedUpAfter, Undo undo) {}

    /** Undoes a failed rollout, and returns the error that the user is to get. */
    @FunctionalInterface
    interface Undo {
        OperationFailure after(Operation.Stage stage, OperationFailure failure, List<KubeObject> created);
    }

    /** Returns the deployed revision. */
    Revision run(Plan plan, Recovery recovery) {
        Revision pending = records.fitted(plan.pending());
        Interruption.check();
        try (Lease lease = leases.onNew(
                plan.operation().toString(), pending, plan.transition().history())) {
            events.began(pending.number());
            return new Run(plan, pending, lease).run(recovery);
        }
    }

    /** One run of one plan, while it holds the release. */
    private final class Run {
        private final Plan plan;
        private final ChangeOptions options;
        private final Lease lease;
        private final HookRunner hookRunner;
        private final RemovalPlanner removals;

        /** All that undoing the rollout may delete. A write may take effect with no answer, so an absent object counts until a write finds it there. */
        private final Map<KubeObject.Key, KubeObject> created = Collections.synchronizedMap(new LinkedHashMap<>());

        private Operation.Stage stage = Operation.Stage.PRE_HOOKS;

        Run(Plan plan, Revision pending, Lease lease) {
            this.plan = plan;
            this.options = plan.options().change();
            this.lease = lease;
            this.removals = new RemovalPlanner(cluster.api(), cluster.ownership(pending.name()));

            this.hookRunner = hooks.runner(
                    pending,
                    new Hooks.Options(
                            plan.hookMethod(),
                            options.waiting(),
                            plan.options().takesOwnership(),
                            plan.objects().earlier()),
                    lease::write);
        }

        Revision run(Recovery recovery) {
            try {
                store(plan.transition().atStart());
                Map<Boolean, List<StoredRevision>> surplus = plan.transition().pruned().stream()
                        .collect(Collectors.partitioningBy(plan.objects().recordsInUse()::contains));
                surplus.getOrDefault(false, List.of()).forEach(this::deleteRecord);
                rollOut();
                stage = Operation.Stage.RECORD;
                surplus.getOrDefault(true, List.of()).forEach(this::deleteRecord);
                List<Revision> writes = plan.transition().onSuccess(hookRunner.revision());
                store(writes);
                return writes.get(writes.size() - 1);
            } catch (OperationFailure | CancellationException e) {
                // The next run knows a stopped one by these words, and a render has others for an interrupt.
                String cause =
                        e instanceof CancellationException ? Interruption.MESSAGE : String.valueOf(e.getMessage());
                OperationFailure failure = new ReleaseFailure(
                        ReleaseFailure.Kind.ROLLOUT_FAILED, plan.operation().reason(stage, cause), e);
                OperationFailure shown = Interruption.suspendedFor(() -> fail(failure, recovery));
                // The kind and the objects at fault are those of the rollout, even if undoing it has failed too.
                throw RejectedObjects.traced(
                        failure,
                        plan.pending().rendering(),
                        new OperationFailure(shown.getMessage(), shown, List.of(failure)));
            } catch (RuntimeException | Error e) {
                Interruption.suspendedFor(() -> recordFailure(String.valueOf(e.getMessage())));
                throw e;
            }
        }

        private void rollOut() {
            runHooks();
            stage = Operation.Stage.PREFLIGHT;
            List<ObjectChange> changes = gate.admitAfterHooks(plan);
            stage = Operation.Stage.APPLY;
            List<KubeObject> applied = apply(plan.objects().withChanges(changes));
            // A hook or a person may have changed an object since the plan judged it.
            List<OperationFailure> failures = pruner.prune(
                            removals.plan(plan.objects().removals().candidates()), Remover.BACKGROUND)
                    .failures();
            if (!failures.isEmpty()) {
                throw OperationFailure.joining("", failures);
            }
            stage = Operation.Stage.WAIT;
            if (options.waiting().awaitsObjects()) {
                writer.waiter(options.waiting())
                        .untilReady(applied, options.waiting().awaitsJobs());
            }
            stage = Operation.Stage.POST_HOOKS;
            if (plan.owesPostInstallHooks()) {
                runOwedHooks();
            }
            runHooks();
        }

        private void runHooks() {
            if (options.runsHooks()) {
                hookRunner.run(plan.operation().event(stage));
            }
        }

        private void runOwedHooks() {
            try {
                hookRunner.run(HookEvent.POST_INSTALL);
            } catch (OperationFailure e) {
                throw e.during("a post-install hook, which the stopped install still owed, failed");
            }
        }

        private List<KubeObject> apply(ObjectPlan objects) {
            Set<KubeObject.Key> unchanged = ConcurrentHashMap.newKeySet();
            objects.changes().stream()
                    .filter(change -> !change.existed())
                    .forEach(change -> created.put(change.target().key(), change.target()));
            Applier applier = writer.applier(outcome -> {
                if (outcome.effect() == Applier.Effect.UNCHANGED) {
                    unchanged.add(outcome.object().key());
                }
                if (outcome.effect() != Applier.Effect.CREATED) {
                    created.remove(outcome.object().key());
                } else if (outcome.failure() == null) {
                    created.put(outcome.object().key(), outcome.object());
                }
            });
            List<KubeObject> applied = plan.operation() == Operation.INSTALL && !objects.anyExists()
                    ? applier.create(objects.target(), plan.method())
                    : applier.update(
                            objects.changes(), plan.method(), options.waiting().timeout());
            events.unchanged(applied.stream()
                    .filter(object -> unchanged.contains(object.key()))
                    .toList());
            return applied;
        }

        private void store(List<Revision> writes) {
            for (Revision write : writes) {
                if (write.number() == plan.pending().number()) {
                    lease.finish(write);
                } else {
                    records.amend(
                            plan.transition().history().find(write.number()).orElseThrow(),
                            current -> Revision.of(current).with(write.status(), write.description()));
                }
            }
        }

        /** Only warns if it cannot, since too long a history is no reason to fail. */
        private void deleteRecord(StoredRevision surplus) {
            try {
                records.delete(surplus);
            } catch (OperationFailure e) {
                events.warn("cannot delete the old record " + surplus + ": " + e.getMessage());
            }
        }

        private OperationFailure fail(OperationFailure failure, Recovery recovery) {
            // The objects go while the release is still held, so that no later run has adopted them.
            List<String> failures = recovery.cleanedUpAfter().contains(stage) ? deleteCreated() : List.of();
            String obstacle = recordFailure(failure.getMessage());
            if (!obstacle.isEmpty()) {
                return new OperationFailure(
                        failure.getMessage() + "\nrevision " + plan.pending().number() + " is still "
                                + plan.operation().pending + ", and the next run takes it over: " + obstacle,
                        failure);
            }
            if (!failures.isEmpty()) {
                return new OperationFailure(
                        "an error occurred while cleaning up resources. original " + plan.operation() + " error: "
                                + failure.getMessage() + ": unable to cleanup resources: "
                                + String.join(", ", failures),
                        failure);
            }
            try {
                return recovery.undo().after(stage, failure, List.copyOf(created.values()));
            } catch (CancellationException e) {
                return new OperationFailure(
                        failure.getMessage() + "\nundoing it was stopped: " + Interruption.MESSAGE, failure);
            }
        }

        /** Deletes the objects that the rollout has created. Returns a message for each that could not be deleted. */
        private List<String> deleteCreated() {
            timeLimit.renew();
            List<RemovalPlanner.Candidate> candidates = List.copyOf(created.values()).stream()
                    .map(object -> new RemovalPlanner.Candidate(
                            object, RemovalPlanner.Cause.CREATED, ResourcePolicy.saysKeep(object.body())))
                    .toList();
            try {
                return pruner.prune(removals.plan(candidates), Remover.BACKGROUND).failures().stream()
                        .map(OperationFailure::getMessage)
                        .toList();
            } catch (OperationFailure e) {
                return List.of(e.getMessage());
            } catch (CancellationException e) {
                // The failure still has to be recorded.
                return List.of(Interruption.MESSAGE);
            }
        }

        /** Marks the revision as failed. Returns why that could not be stored, or empty. */
        private String recordFailure(String reason) {
            try {
                store(plan.transition()
                        .onFailure(
                                hookRunner.revision(), stage, cluster.secrets().mask(reason)));
                return "";
            } catch (OperationFailure | CancellationException | ReleaseFailure.Fatal e) {
                return String.valueOf(e.getMessage());
            }
        }
    }
}
