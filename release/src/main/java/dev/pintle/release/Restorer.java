package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.Stored;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Plans and runs a rollback. Nothing is rendered. */
record Restorer(Session session, Rollback request) {
    Release rollBack() {
        Custody custody = new Custody(session, request.name);
        History history = custody.freed(request);
        Release last = Release.of(history.last());
        Release earlier = custody.advising(history, () -> target(history, last));
        ApplyMethod method = request.applyMethodAfter(earlier);
        Release pending = copyOf(earlier, last, method);
        warnIfFailed(earlier, history);
        Ownership ownership = session.ownership(request.name);
        Stored base = base(history);
        ObjectPlanner planner = new ObjectPlanner(session, request, EarlierObjects.of(session, history, base));
        List<KubeObject> target = session.objectsToApply(earlier, List.of(), "new release manifest").stream()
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
                        request.maxHistory.orElse(session.maxHistory()),
                        pending.description()),
                pending,
                planner.plan(pending, target, "rollback"),
                updateMethod,
                false,
                request.cleansUp ? Set.of(Operation.Stage.APPLY) : Set.of());
        return Runner.run(
                session,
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
            session.warn("this rolls back to revision " + target.revision() + ", which failed. "
                    + DeployedRevisions.of(older, session)
                            .lastGood()
                            .map(good -> "The last good one before it is revision " + good.revision())
                            .orElse("No good revision before it is recorded"));
        }
    }

    /** A rollback that was stopped may not have reached the objects, so a patch has to start from where it started. */
    private Stored base(History history) {
        return history.newestFirst().stream()
                .filter(stored -> session.records()
                        .readable(stored)
                        .filter(release -> Abandonment.rollbackTarget(release).isEmpty())
                        .isPresent())
                .findFirst()
                .orElse(history.last());
    }

    /** A rollback that was stopped holds a copy of its target, which it may have pruned. */
    private Release target(History history, Release last) {
        OptionalInt meant = Abandonment.rollbackTarget(last);
        return meant.isPresent() && (request.revision == 0 || request.revision == meant.getAsInt())
                ? history.find(meant.getAsInt())
                        .map(Release::of)
                        .orElseGet(() -> last.with("version", (long) meant.getAsInt()))
                : Release.of(history.rollbackTarget(request.revision));
    }

    /** The standard description names the target, so the record needs a field for it only if that is replaced. */
    private Release copyOf(Release earlier, Release last, ApplyMethod method) {
        Tree info = Tree.EMPTY
                .with("first_deployed", last.record().at("info", "first_deployed"))
                .with("last_deployed", session.now())
                .with("rollback_revision", request.description.isEmpty() ? 0L : (long) earlier.revision())
                .with("notes", earlier.notes());
        return new Release(earlier.record(), earlier.labels(), null)
                .with("info", info)
                .with("namespace", session.namespace())
                .with("version", last.revision() + 1L)
                .with("apply_method", method.stored)
                .with(Status.PENDING_ROLLBACK, request.descriptionOr("Rollback to " + earlier.revision()));
    }
}
