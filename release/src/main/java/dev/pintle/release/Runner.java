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
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;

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
    private final HookRunner hooks;
    private Operation.Stage stage = Operation.Stage.PRE_HOOKS;
    private List<KubeObject> created = List.of();

    Runner(Session session, Plan plan) {
        this.session = session;
        this.plan = plan;
        this.records = session.records();
        this.hooks = new HookRunner(
                session,
                plan.pending(),
                plan.method() instanceof Method.ServerSide,
                plan.request().waitStrategy(),
                plan.request().timeout);
    }

    Release run(Recovery recovery) {
        Interruption.check();
        records.create(plan.pending());
        try {
            plan.transition().atStart().forEach(records::update);
            plan.transition().pruned().forEach(this::prune);
            rollOut();
            stage = Operation.Stage.RECORD;
            List<Release> writes = plan.transition().onSuccess(hooks.release());
            writes.forEach(records::update);
            return writes.get(writes.size() - 1);
        } catch (OperationFailure | CancellationException e) {
            throw Interruption.suspendedFor(() -> fail(
                    new ReasonedFailure(
                            Reason.ROLLOUT_FAILED, plan.operation().reason(stage, String.valueOf(e.getMessage())), e),
                    recovery));
        } catch (RuntimeException e) {
            Interruption.suspendedFor(() -> fail(new OperationFailure(e.toString(), e), (at, failure) -> failure));
            throw e;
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
        Applier applier = new Applier(session.api(), session.discovery());
        boolean isFresh =
                plan.operation() == Operation.INSTALL && plan.current().isEmpty();
        Applier.Result result = isFresh
                ? applier.create(plan.target(), plan.method())
                : applier.update(plan.current(), plan.target(), plan.method());
        created = result.created();
        List<KubeObject> applied = result.objectsOrThrow();
        removeDropped();
        return applied;
    }

    /** Here Helm reads the policy from the live object. One that another release has taken over stays too. */
    private void removeDropped() {
        Predicate<Tree> isOurs =
                live -> !new Ownership(plan.pending().name(), session.namespace()).isClaimedByAnother(live);
        new Remover(session.api())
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

    private OperationFailure fail(OperationFailure failure, Recovery recovery) {
        try {
            plan.transition()
                    .onFailure(hooks.release(), stage, failure.getMessage())
                    .forEach(records::update);
        } catch (OperationFailure | CancellationException e) {
            return new OperationFailure(
                    failure.getMessage() + "\nrevision " + plan.pending().revision() + " is still "
                            + plan.operation().pending + ": " + e.getMessage(),
                    failure);
        }
        if (plan.cleanedUpAfter().contains(stage)) {
            List<String> failures = new Remover(session.api()).delete(created).failures();
            if (!failures.isEmpty()) {
                return new OperationFailure(
                        "an error occurred while cleaning up resources. original "
                                + plan.operation().name().toLowerCase(Locale.ROOT) + " error: " + failure.getMessage()
                                + ": unable to cleanup resources: " + String.join(", ", failures),
                        failure);
            }
        }
        return recovery.after(stage, failure);
    }
}
