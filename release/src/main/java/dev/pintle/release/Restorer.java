package dev.pintle.release;

import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Plans and runs a rollback. Nothing is rendered. */
record Restorer(ReleaseContext context, Rollback request) {
    Release rollBack() {
        Takeover takeover = new Takeover(context, request.name);
        History history = takeover.freeRelease(request);
        Release last = Release.of(history.last());
        Release earlier = takeover.advising(history, () -> target(history, last));
        ApplyMethod method = request.applyMethodAfter(earlier);
        Release pending = copyOf(earlier, last, method);
        warnIfFailed(earlier, history);
        Ownership ownership = context.ownership(request.name);
        StoredRevision base = base(history);
        ObjectPlanner planner = new ObjectPlanner(context, request, EarlierObjects.of(context, history, base));
        List<KubeObject> target = context.objectsToApply(earlier, List.of(), "new release manifest").stream()
                .map(ownership::stamp)
                .toList();
        Method updateMethod = request.updateMethod(method);
        if (request.isDryRun()) {
            planner.requireOwnable(target, "rollback");
            return pending;
        }

        Plan plan = new Plan(
                request,
                new Transition(
                        Operation.ROLLBACK,
                        history,
                        base,
                        request.maxHistory.orElse(context.maxHistory()),
                        pending.description()),
                pending,
                planner.plan(pending, target, "rollback"),
                updateMethod,
                false,
                request.cleansUp ? Set.of(Operation.Stage.APPLY) : Set.of());
        return PlanRunner.run(
                context,
                plan,
                (stage, failure, created) -> stage == Operation.Stage.WAIT
                        ? failure.during("release " + request.name + " failed")
                        : failure);
    }

    /** As in Helm, a rollback that names no revision goes back by one, whatever became of that one. */
    private void warnIfFailed(Release target, History history) {
        if (request.revision == 0
                && history.find(target.revision()).isPresent()
                && DeployedRevisions.hasFailed(target)) {
            History older = new History(
                    request.name,
                    history.revisions().stream()
                            .filter(stored -> stored.revision() < target.revision())
                            .toList());
            context.warn("this rolls back to revision " + target.revision() + ", which failed. "
                    + DeployedRevisions.of(older, context)
                            .lastGood()
                            .map(good -> "The last good one before it is revision " + good.revision())
                            .orElse("No good revision before it is recorded"));
        }
    }

    /** A rollback that was stopped may not have reached the objects, so a patch has to start from where it started. */
    private StoredRevision base(History history) {
        return history.newestFirst().stream()
                .filter(stored -> context.records()
                        .readable(stored)
                        .filter(release ->
                                InterruptedRevision.rollbackTarget(release).isEmpty())
                        .isPresent())
                .findFirst()
                .orElse(history.last());
    }

    /** A rollback that was stopped holds a copy of its target, which it may have pruned. */
    private Release target(History history, Release last) {
        OptionalInt meant = InterruptedRevision.rollbackTarget(last);
        return meant.isPresent() && (request.revision == 0 || request.revision == meant.getAsInt())
                ? history.find(meant.getAsInt())
                        .map(Release::of)
                        .orElseGet(() -> last.with("version", (long) meant.getAsInt()))
                : Release.of(history.rollbackTarget(request.revision));
    }

    /** The standard description names the target, so the record needs a field for it only if that is replaced. */
    private Release copyOf(Release earlier, Release last, ApplyMethod method) {
        JsonValue info = JsonValue.EMPTY
                .with("first_deployed", last.record().at("info", "first_deployed"))
                .with("last_deployed", context.now())
                .with("rollback_revision", request.description.isEmpty() ? 0L : (long) earlier.revision())
                .with("notes", earlier.notes());
        return new Release(earlier.record(), earlier.labels(), null)
                .with("info", info)
                .with("namespace", context.namespace())
                .with("version", last.revision() + 1L)
                .with("apply_method", method.stored)
                .with(Status.PENDING_ROLLBACK, request.descriptionOr("Rollback to " + earlier.revision()));
    }
}
