package dev.pintle.release.internal.history;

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
public record Transition(
        Operation operation, History history, @Nullable StoredRevision base, int maxHistory, String description) {
    /** The records that make room for the new one. */
    public List<StoredRevision> pruned() {
        return history.surplus(maxHistory);
    }

    /** The revisions to write right after the pending record. */
    public List<Revision> atStart() {
        return operation == Operation.INSTALL && history.endsIn(RevisionStatus.UNINSTALLED)
                ? List.of(Revision.of(history.last()).with(RevisionStatus.SUPERSEDED, "superseded by new release"))
                : List.of();
    }

    /** The revisions to write after a success. The new one comes last, so that no two are ever deployed at once. */
    public List<Revision> onSuccess(Revision pending) {
        Set<StoredRevision> superseded = new LinkedHashSet<>(history.deployed());
        if (operation == Operation.UPGRADE) {
            superseded.add(requireNonNull(base));
        }
        return after(superseded, pending.with(RevisionStatus.DEPLOYED, description));
    }

    /** The revisions to write after a failure. As in Helm, a rollback that fails to apply supersedes its base. */
    public List<Revision> onFailure(Revision pending, Operation.Stage stage, String reason) {
        // The new description replaces the one that names a rollback's target.
        Revision ended = reason.equals(Interruption.MESSAGE) && operation == Operation.ROLLBACK
                ? pending.withInfo(
                        "rollback_revision", (long) pending.rollbackRevision().orElse(0))
                : pending;
        boolean hasLeftBase = operation == Operation.ROLLBACK && stage == Operation.Stage.APPLY;
        return after(
                hasLeftBase ? List.of(requireNonNull(base)) : List.of(),
                ended.with(RevisionStatus.FAILED, operation.failureDescription(stage, pending.name(), reason)));
    }

    private List<Revision> after(Collection<StoredRevision> superseded, Revision last) {
        List<StoredRevision> gone = pruned();
        return Stream.concat(
                        superseded.stream()
                                .filter(stored -> !gone.contains(stored))
                                .map(stored -> Revision.of(stored).with(RevisionStatus.SUPERSEDED)),
                        Stream.of(last))
                .toList();
    }
}
