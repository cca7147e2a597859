package dev.pintle.release.internal.history;

import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The revisions of one release, and what may be done next. It decides by their labels alone, and reads nothing.
 *
 * @param revisions oldest first
 */
public record History(String name, List<StoredRevision> revisions) {
    public static final String NOT_FOUND = "release: not found";

    public static final String NAME_IN_USE = "cannot reuse a name that is still in use";
    public static final String IN_PROGRESS = "another operation (install/upgrade/rollback) is in progress";

    public History {
        revisions = revisions.stream()
                .sorted(Comparator.comparingInt(StoredRevision::revision))
                .toList();
    }

    public boolean isEmpty() {
        return revisions.isEmpty();
    }

    public StoredRevision last() {
        if (isEmpty()) {
            throw new ReleaseFailure(ReleaseFailure.Kind.NOT_FOUND, NOT_FOUND);
        }
        return revisions.get(revisions.size() - 1);
    }

    public List<StoredRevision> newestFirst() {
        List<StoredRevision> reversed = new ArrayList<>(revisions);
        Collections.reverse(reversed);
        return reversed;
    }

    public int nextRevision() {
        return isEmpty() ? 1 : last().revision() + 1;
    }

    public boolean endsIn(RevisionStatus... statuses) {
        return !isEmpty() && has(last(), statuses);
    }

    public List<StoredRevision> deployed() {
        return revisions.stream()
                .filter(revision -> has(revision, RevisionStatus.DEPLOYED))
                .toList();
    }

    public void requireFreeName(boolean replaces) {
        if (!isEmpty() && !(replaces && endsIn(RevisionStatus.UNINSTALLED, RevisionStatus.FAILED))) {
            throw new ReleaseFailure(ReleaseFailure.Kind.NAME_IN_USE, NAME_IN_USE);
        }
    }

    public Optional<StoredRevision> find(int revision) {
        return revisions.stream()
                .filter(stored -> stored.revision() == revision)
                .findFirst();
    }

    public History without(int revision) {
        return new History(
                name,
                revisions.stream()
                        .filter(stored -> stored.revision() != revision)
                        .toList());
    }

    public History with(StoredRevision changed) {
        return new History(
                name,
                Stream.concat(without(changed.revision()).revisions.stream(), Stream.of(changed))
                        .toList());
    }

    /** Whether no other operation has touched the end of the history since the earlier one was read. */
    public boolean continues(History earlier, int ownRevision) {
        return without(ownRevision).ending().equals(earlier.without(ownRevision).ending());
    }

    private List<Object> ending() {
        return isEmpty() ? List.of() : List.of(last().revision(), last().status(), last().heartbeat());
    }

    void requireNotPending() {
        if (!isEmpty() && RevisionStatus.of(last()).isPending()) {
            throw new ReleaseFailure(ReleaseFailure.Kind.IN_PROGRESS, IN_PROGRESS);
        }
    }

    /** The revision whose objects and values an upgrade starts from. */
    public StoredRevision upgradeBase() {
        requireNotPending();
        return latest(RevisionStatus.DEPLOYED)
                .or(() -> endsIn(RevisionStatus.FAILED, RevisionStatus.SUPERSEDED)
                        ? Optional.of(last())
                        : Optional.empty())
                .orElseThrow(() ->
                        new ReleaseFailure(ReleaseFailure.Kind.NOT_FOUND, "\"" + name + "\" has no deployed releases"));
    }

    /** The revision that a rollback restores. Zero asks for the one before the last. */
    public StoredRevision rollbackTarget(int wanted) {
        if (wanted < 0) {
            throw new OperationFailure("invalid release revision");
        }
        int previous = last().revision() - 1;
        int target = wanted == 0 ? previous : wanted;
        requireNotPending();
        return find(target)
                .orElseThrow(() ->
                        new ReleaseFailure(ReleaseFailure.Kind.NOT_FOUND, "release has no " + target + " version"));
    }

    /** Whether any revision has got further than failing. */
    public boolean hasBeenDeployed() {
        return latest(RevisionStatus.DEPLOYED, RevisionStatus.SUPERSEDED, RevisionStatus.UNINSTALLED)
                .isPresent();
    }

    /** The records to delete so that one more revision fits in {@code maxHistory}. The deployed one always stays. */
    List<StoredRevision> surplus(int maxHistory) {
        Optional<StoredRevision> spared = latest(RevisionStatus.DEPLOYED);
        return revisions.stream()
                .filter(revision -> !spared.equals(Optional.of(revision)))
                .limit(maxHistory <= 0 ? 0 : Math.max(0, revisions.size() + 1 - maxHistory))
                .toList();
    }

    private Optional<StoredRevision> latest(RevisionStatus... statuses) {
        return newestFirst().stream()
                .filter(revision -> has(revision, statuses))
                .findFirst();
    }

    private static boolean has(StoredRevision revision, RevisionStatus... statuses) {
        return List.of(statuses).contains(RevisionStatus.of(revision));
    }
}
