package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.preflight.CheckedObject;
import dev.pintle.release.internal.preflight.Preflight;
import dev.pintle.release.internal.preflight.PreflightReport;
import dev.pintle.release.internal.preflight.RejectionText;
import dev.pintle.release.internal.preflight.Verdict;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.StringJoiner;

/** Decides from a preflight whether a rollout goes on. A pre hook may cure what is rejected, so with any, that waits for them. */
public record PreflightGate(ClusterReader cluster, Events events) {
    /** How far the writes that come before a revision have got, where the plan has them. */
    enum Written {
        NOTHING,
        CRDS,
        NAMESPACE
    }

    /** The dry runs of the plan, or only an estimate if its options turn them off. */
    public PreflightReport report(Plan plan) {
        return plan.options().preflight().makesDryRuns()
                ? requireNamespace(new Preflight(cluster).check(plan))
                : Preflight.estimate(plan);
    }

    /** Fails if the plan is sure to. Returns it with the writes settled, unless hooks come first. */
    Plan admit(Plan plan, Written written) {
        return plan.options().preflight().makesDryRuns() ? admit(report(plan), written) : plan;
    }

    Plan admit(PreflightReport report, Written written) {
        Plan plan = report.plan();
        if (plan.options().preflight().refusesRejected()) {
            requireAcceptedOrWarn(report, written);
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
        if (plan.options().preflight().refusesRejected() && report.hasRejections()) {
            throw new RejectionText(report).failure("the hooks have run, but no object was applied");
        }
        return report.settled(planned);
    }

    private void requireAcceptedOrWarn(PreflightReport report, Written written) {
        Plan plan = report.plan();
        if (plan.options().change().isDryRun()) {
            new RejectionText(report).doubts().ifPresent(events::warn);
        }
        if (!report.hasRejections()) {
            return;
        }
        RejectionText text = new RejectionText(report);
        if (plan.preHooks().isEmpty() || report.hasIncurableRejections()) {
            OperationFailure failure =
                    text.failure("no revision was made, and nothing was applied" + exceptions(plan, written));
            throw RejectedObjects.traced(failure, plan.pending().rendering(), failure);
        }
        text.lines()
                .forEach(rejection -> events.warn("unless a " + plan.operation().event(Operation.Stage.PRE_HOOKS)
                        + " hook cures it, the server will reject " + rejection));
    }

    private static String exceptions(Plan plan, Written written) {
        StringJoiner made = new StringJoiner(" and ", " but ", "").setEmptyValue("");
        if (written != Written.NOTHING && !plan.crds().changes().isEmpty()) {
            made.add("crds/");
        }
        return (written == Written.NAMESPACE ? made.add("the namespace") : made).toString();
    }

    /** A real run meets this when it stores its record, before any hook or object. A preview would end as if all were well. */
    private PreflightReport requireNamespace(PreflightReport report) {
        Verdict missing = new Verdict.Unchecked("namespaces \"" + cluster.namespace() + "\" not found", true);
        if (report.plan().options().change().isDryRun()
                && report.objects().stream().map(CheckedObject::verdict).anyMatch(missing::equals)) {
            throw new ReleaseFailure(
                    ReleaseFailure.Kind.NEEDS_NAMESPACE, "namespaces \"" + cluster.namespace() + "\" not found");
        }
        return report;
    }
}
