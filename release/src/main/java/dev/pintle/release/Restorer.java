package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.apply.Adoption;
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
        if (request.isDryRun()) {
            return pending;
        }
        Ownership ownership = new Ownership(request.name, session.namespace());
        Stored base = base(history);
        List<KubeObject> current = session.objects(
                (base.equals(history.last()) ? last : Release.of(base)).manifest(), "current release manifest");
        List<KubeObject> target = session.objectsToApply(earlier, List.of(), "new release manifest").stream()
                .map(ownership::stamp)
                .toList();
        // As in Helm, nothing stands in the way of going back.
        new Adoption(session.api(), ownership, true)
                .foreignAmong(KubeObject.without(target, current))
                .forEach(object ->
                        session.warn(object + " exists and is not the release's, and the rollback takes it over"));
        Plan plan = new Plan(
                request,
                new Transition(
                        Operation.ROLLBACK,
                        history,
                        base,
                        request.maxHistory.orElse(session.maxHistory()),
                        pending.description()),
                pending,
                current,
                target,
                request.updateMethod(method, true, false),
                request.cleansUp ? Set.of(Operation.Stage.APPLY) : Set.of());
        return Runner.run(
                session,
                plan,
                (stage, failure) -> stage == Operation.Stage.WAIT
                        ? failure.during("release " + request.name + " failed")
                        : failure);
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
