package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.preflight.Preflight;
import dev.pintle.release.internal.preflight.PreflightReport;
import dev.pintle.release.internal.preflight.Verdict;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.stream.Stream;

/** Decides from a preflight whether a rollout goes on. A pre hook may cure what is rejected, so with any, that waits for them. */
public record PreflightGate(ClusterReader cluster, Events events) {
    /** The dry runs of the plan, or only an estimate if its options turn them off. */
    public PreflightReport report(Plan plan) {
        return plan.options().preflight().makesDryRuns()
                ? new Preflight(cluster).check(plan)
                : Preflight.estimate(plan);
    }

    /** Fails if the plan is sure to. Returns it with the writes settled, unless hooks come first. */
    Plan admit(Plan plan) {
        return plan.options().preflight().makesDryRuns() ? admit(new Preflight(cluster).check(plan)) : plan;
    }

    Plan admit(PreflightReport report) {
        Plan plan = report.plan();
        if (plan.options().preflight().refusesRejected()) {
            requireAcceptedOrWarn(report);
        }
        return plan.preHooks().isEmpty()
                ? plan.withChanges(report.settled(plan.objects().changes()))
                : plan;
    }

    /** Reads the objects again, since a hook may have changed or deleted any. Returns the writes to make. */
    List<ObjectChange> admitAfterHooks(Plan plan) {
        List<ObjectChange> planned = plan.objects().changes();
        if (plan.preHooks().isEmpty() || !plan.options().preflight().makesDryRuns()) {
            return planned;
        }
        PreflightReport report = new Preflight(cluster)
                .check(plan.withChanges(cluster.api()
                        .workers()
                        .map(planned, change -> change.withLive(cluster.live(change.target())))));
        if (plan.options().preflight().refusesRejected()) {
            report.requireAccepted("the hooks have run, but no object was applied");
        }
        return report.settled(planned);
    }

    private void requireAcceptedOrWarn(PreflightReport report) {
        Plan plan = report.plan();
        if (plan.options().change().isDryRun()) {
            warnOfRefusals(report);
        }
        if (plan.preHooks().isEmpty()) {
            try {
                report.requireAccepted("nothing was applied");
            } catch (OperationFailure e) {
                throw RejectedObjects.traced(e, plan.pending().rendering(), e);
            }
        }
        report.rejections()
                .forEach(rejection -> events.warn("unless a " + plan.operation().event(Operation.Stage.PRE_HOOKS)
                        + " hook cures it, the server will reject " + rejection));
    }

    /** A real run goes on to learn the truth. A dry run would end as if all were well. */
    private void warnOfRefusals(PreflightReport report) {
        List<String> refusals = report.objects().stream()
                .flatMap(checked -> checked.verdict() instanceof Verdict.Unchecked unchecked && unchecked.wasRefused()
                        ? Stream.of(checked + ": " + unchecked.reason())
                        : Stream.empty())
                .toList();
        if (!refusals.isEmpty()) {
            events.warn("the server refused the dry run of "
                    + (refusals.size() == 1 ? "" : refusals.size() + " objects, among them ") + refusals.get(0)
                    + ". The real run may fail there too");
        }
    }
}
