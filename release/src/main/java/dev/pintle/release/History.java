package dev.pintle.release;

import dev.pintle.release.ReleaseException.Reason;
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
record History(String name, List<StoredRevision> revisions) {
    static final String NOT_FOUND = "release: not found";

    static final String NAME_IN_USE = "cannot reuse a name that is still in use";
    static final String IN_PROGRESS = "another operation (install/upgrade/rollback) is in progress";

    History {
        revisions = revisions.stream()
                .sorted(Comparator.comparingInt(StoredRevision::revision))
                .toList();
    }

    boolean isEmpty() {
        return revisions.isEmpty();
    }

    StoredRevision last() {
        if (isEmpty()) {
            throw new ReasonedFailure(Reason.NOT_FOUND, NOT_FOUND);
        }
        return revisions.get(revisions.size() - 1);
    }

    List<StoredRevision> newestFirst() {
        List<StoredRevision> reversed = new ArrayList<>(revisions);
        Collections.reverse(reversed);
        return reversed;
    }

    int nextRevision() {
        return isEmpty() ? 1 : last().revision() + 1;
    }

    boolean endsIn(Status... statuses) {
        return !isEmpty() && has(last(), statuses);
    }

    List<StoredRevision> deployed() {
        return revisions.stream()
                .filter(revision -> has(revision, Status.DEPLOYED))
                .toList();
    }

    void requireFreeName(boolean replaces) {
        if (!isEmpty() && !(replaces && endsIn(Status.UNINSTALLED, Status.FAILED))) {
            throw new ReasonedFailure(Reason.NAME_IN_USE, NAME_IN_USE);
        }
    }

    Optional<StoredRevision> find(int revision) {
        return revisions.stream()
                .filter(stored -> stored.revision() == revision)
                .findFirst();
    }

    History without(int revision) {
        return new History(
                name,
                revisions.stream()
                        .filter(stored -> stored.revision() != revision)
                        .toList());
    }

    History with(StoredRevision changed) {
        return new History(
                name,
                Stream.concat(without(changed.revision()).revisions.stream(), Stream.of(changed))
                        .toList());
    }

    /** Whether, apart from one revision, it still ends as the earlier history did. */
    boolean continues(History earlier, int ownRevision) {
        return without(ownRevision).ending().equals(earlier.without(ownRevision).ending());
    }

    private List<Object> ending() {
        return isEmpty() ? List.of() : List.of(last().revision(), last().status(), last().heartbeat());
    }

    void requireNotPending() {
        if (!isEmpty() && Status.of(last().status()).isPending()) {
            throw new ReasonedFailure(Reason.IN_PROGRESS, IN_PROGRESS);
        }
    }

    /** The revision whose objects and values an upgrade starts from. */
    StoredRevision upgradeBase() {
        requireNotPending();
        return latest(Status.DEPLOYED)
                .or(() -> endsIn(Status.FAILED, Status.SUPERSEDED) ? Optional.of(last()) : Optional.empty())
                .orElseThrow(() -> new ReasonedFailure(Reason.NOT_FOUND, "\"" + name + "\" has no deployed releases"));
    }

    /** Zero asks for the revision before the last. */
    StoredRevision rollbackTarget(int wanted) {
        if (wanted < 0) {
            throw new OperationFailure("invalid release revision");
        }
        int previous = last().revision() - 1;
        int target = wanted == 0 ? previous : wanted;
        requireNotPending();
        return find(target)
                .orElseThrow(() -> new ReasonedFailure(Reason.NOT_FOUND, "release has no " + target + " version"));
    }

    /** Whether any revision has got further than failing. */
    boolean hasBeenDeployed() {
        return latest(Status.DEPLOYED, Status.SUPERSEDED, Status.UNINSTALLED).isPresent();
    }

    /** What has to go for one more revision to fit. The one that is deployed never does. */
    List<StoredRevision> surplus(int maxHistory) {
        Optional<StoredRevision> spared = latest(Status.DEPLOYED);
        return revisions.stream()
                .filter(revision -> !spared.equals(Optional.of(revision)))
                .limit(maxHistory <= 0 ? 0 : Math.max(0, revisions.size() + 1 - maxHistory))
                .toList();
    }

    private Optional<StoredRevision> latest(Status... statuses) {
        return newestFirst().stream()
                .filter(revision -> has(revision, statuses))
                .findFirst();
    }

    private static boolean has(StoredRevision revision, Status... statuses) {
        return List.of(statuses).contains(Status.of(revision.status()));
    }
}
