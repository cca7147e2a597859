package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.concurrent.Interruption;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rollout writes to the history at its start and at either end. It decides, and writes nothing itself.
 *
 * @param base the revision whose objects are changed; null for an install
 * @param description that of the new revision once it is deployed
 */
record Transition(
        Operation operation, History history, @Nullable StoredRevision base, int maxHistory, String description) {
    /** The records that make room for the new one. */
    List<StoredRevision> pruned() {
        return history.surplus(maxHistory);
    }

    /** What is written right after the pending record. */
    List<Release> atStart() {
        return operation == Operation.INSTALL && history.endsIn(Status.UNINSTALLED)
                ? List.of(Release.of(history.last()).with(Status.SUPERSEDED, "superseded by new release"))
                : List.of();
    }

    /** The new revision comes last, so that no two are ever deployed at once. */
    List<Release> onSuccess(Release pending) {
        Set<StoredRevision> superseded = new LinkedHashSet<>(history.deployed());
        if (operation == Operation.UPGRADE) {
            superseded.add(requireNonNull(base));
        }
        return after(superseded, pending.with(Status.DEPLOYED, description));
    }

    /** A rollback that has begun to apply has left the revision that it started from. */
    List<Release> onFailure(Release pending, Operation.Stage stage, String reason) {
        // The new description replaces the one that names a rollback's target.
        Release ended = reason.equals(Interruption.MESSAGE) && operation == Operation.ROLLBACK
                ? pending.withInfo(
                        "rollback_revision", (long) pending.rollbackRevision().orElse(0))
                : pending;
        boolean hasLeftBase = operation == Operation.ROLLBACK && stage == Operation.Stage.APPLY;
        return after(
                hasLeftBase ? List.of(requireNonNull(base)) : List.of(),
                ended.with(Status.FAILED, operation.failureDescription(stage, pending.name(), reason)));
    }

    private List<Release> after(Collection<StoredRevision> superseded, Release last) {
        List<StoredRevision> gone = pruned();
        return Stream.concat(
                        superseded.stream()
                                .filter(stored -> !gone.contains(stored))
                                .map(stored -> Release.of(stored).with(Status.SUPERSEDED)),
                        Stream.of(last))
                .toList();
    }
}
