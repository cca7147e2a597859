package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every object that a rollout will create, change, keep or delete.
 *
 * @param changes the objects of the new revision, in the manifest's order and with their ownership marks
 * @param removals the objects that the new revision no longer has, orphans included
 * @param recordsInUse the records that list those. They must outlive a failure, or a later run could not prune them
 */
public record ObjectPlan(
        List<ObjectChange> changes,
        RemovalPlanner.Removals removals,
        Set<StoredRevision> recordsInUse,
        EarlierObjects earlier) {
    /** For a dry run that does not look at the cluster's objects. */
    static final ObjectPlan NONE =
            new ObjectPlan(List.of(), RemovalPlanner.Removals.NONE, Set.of(), EarlierObjects.NONE);

    public ObjectPlan withChanges(List<ObjectChange> others) {
        return new ObjectPlan(others, removals, recordsInUse, earlier);
    }

    public List<KubeObject> target() {
        return changes.stream().map(ObjectChange::target).toList();
    }

    /** The objects that exist, though no revision since the last deployed one lists them. */
    public Set<KubeObject.Key> adopted() {
        return changes.stream()
                .filter(change -> change.existed() && !earlier.lists(change.target()))
                .map(change -> change.target().key())
                .collect(Collectors.toSet());
    }

    /** The objects to write that are being deleted. */
    public List<KubeObject> beingDeleted() {
        return changes.stream()
                .filter(ObjectChange::isLeaving)
                .map(ObjectChange::target)
                .toList();
    }

    public boolean anyExists() {
        return changes.stream().anyMatch(ObjectChange::existed);
    }
}
