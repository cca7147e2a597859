package dev.pintle.release;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a rollout does to the release's objects.
 *
 * @param changes in the manifest's order, each with its ownership marks
 * @param removals what the new revision no longer has. Each is judged by its live state when its turn comes
 * @param recordsInUse the records that list those. They must outlive a failure, or a later run could not prune them
 */
record ObjectPlan(
        List<ObjectChange> changes,
        List<Pruner.Candidate> removals,
        Set<StoredRevision> recordsInUse,
        EarlierObjects earlier) {
    List<KubeObject> target() {
        return changes.stream().map(ObjectChange::target).toList();
    }

    /** The objects that exist, though no revision since the last deployed one lists them. */
    Set<KubeObject.Key> adopted() {
        return changes.stream()
                .filter(change -> change.existed() && !earlier.lists(change.target()))
                .map(change -> change.target().key())
                .collect(Collectors.toSet());
    }

    boolean anyExists() {
        return changes.stream().anyMatch(ObjectChange::existed);
    }
}
