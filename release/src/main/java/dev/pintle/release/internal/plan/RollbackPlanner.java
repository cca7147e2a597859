package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.history.Transition;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.Events;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Plans a rollback, which makes a new revision as a copy of an earlier one. Nothing is rendered.
 *
 * @param wanted the revision to restore; zero for the one before the last
 */
public record RollbackPlanner(
        ClusterReader cluster, Records records, Events events, RolloutOptions options, History history, int wanted) {
    /** The revision to restore. A rollback that was stopped holds a copy of its target, whose own record it may have pruned. */
    public Revision target() {
        Revision last = Revision.of(history.last());
        OptionalInt meant = InterruptedRevision.rollbackTarget(last);
        return meant.isPresent() && (wanted == 0 || wanted == meant.getAsInt())
                ? history.find(meant.getAsInt())
                        .map(Revision::of)
                        .orElseGet(() -> last.with("version", (long) meant.getAsInt()))
                : Revision.of(history.rollbackTarget(wanted));
    }

    /** If a failed upgrade is being undone, the adopted objects are those that were there before it. */
    public Plan plan(Revision target, Set<KubeObject.Key> adopted) {
        boolean isServerSide = options.serverSide().orElse(target.isServerSide());
        Revision pending = copyOf(target).withServerSide(isServerSide);
        cluster.secrets().noteRecord(target.record());
        warnIfFailed(target);
        StoredRevision base = base();
        EarlierObjects earlier = EarlierObjects.of(cluster, records, history, base);
        List<KubeObject> objects = RevisionRenderer.objectsOf(
                pending, List.of(pending.manifest()), cluster, List.of(), "new release manifest");
        WriteMethod method = options.updateMethod(isServerSide);
        return new Plan(
                options,
                new Transition(Operation.ROLLBACK, history, base, options.maxHistory(), pending.description()),
                pending,
                CrdPlan.NONE,
                Optional.empty(),
                new ObjectPlanner(cluster, options, earlier, "rollback", adopted).plan(pending, objects),
                method,
                false);
    }

    /** As in Helm, a rollback that names no revision goes back by one, whatever became of that one. */
    private void warnIfFailed(Revision target) {
        if (wanted == 0 && history.find(target.number()).isPresent() && DeployedRevisions.hasFailed(target)) {
            History older = new History(
                    history.name(),
                    history.revisions().stream()
                            .filter(stored -> stored.revision() < target.number())
                            .toList());
            events.warn("this rolls back to revision " + target.number() + ", which failed. "
                    + DeployedRevisions.of(older, records)
                            .lastGood()
                            .map(good -> "The last good one before it is revision " + good.revision())
                            .orElse("No good revision before it is recorded"));
        }
    }

    /** The revision to patch from. A rollback that was stopped may not have reached the objects, so it is passed over. */
    private StoredRevision base() {
        return history.newestFirst().stream()
                .filter(stored -> records.readable(stored)
                        .filter(release ->
                                InterruptedRevision.rollbackTarget(release).isEmpty())
                        .isPresent())
                .findFirst()
                .orElse(history.last());
    }

    /** The standard description names the target, so the record needs a field for it only if that is replaced. */
    private Revision copyOf(Revision earlier) {
        Revision last = Revision.of(history.last());
        JsonValue info = JsonValue.EMPTY
                .with("first_deployed", last.record().at("info", "first_deployed"))
                .with("last_deployed", Timestamps.now(records.clock()))
                .with("rollback_revision", options.change().description().isEmpty() ? 0L : (long) earlier.number())
                .with("notes", earlier.record().text("info", "notes"));
        return new Revision(earlier.record(), earlier.labels(), null)
                .with("info", info)
                .with("namespace", cluster.namespace())
                .with("version", last.number() + 1L)
                .with(
                        RevisionStatus.PENDING_ROLLBACK,
                        options.change().descriptionOr("Rollback to " + earlier.number()));
    }
}
