package dev.pintle.release.internal.history;

import dev.pintle.release.internal.report.ReleaseFailure;
import dev.pintle.release.internal.storage.StoredRevision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds the last revision that was rolled out to its end. The status alone does not tell: Helm also marks failed
 * revisions as superseded, and an uninstall overwrites the status of the last one.
 *
 * @param reader gives nothing for a damaged record
 */
public record DeployedRevisions(History history, Function<StoredRevision, Optional<Revision>> reader) {
    public static DeployedRevisions of(History history, Records records) {
        return new DeployedRevisions(history, records::readable);
    }

    /** Whether the revision's rollout failed or was stopped, even if it has been superseded since. */
    public static boolean hasFailed(Revision release) {
        return !InterruptedRevision.wasUninstall(release)
                && (release.status() == RevisionStatus.FAILED
                        || InterruptedRevision.wasAbandoned(release)
                        || Operation.describesFailure(release.description(), release.name()));
    }

    /** The revision that a failed upgrade is rolled back to. */
    public Optional<StoredRevision> lastGood() {
        List<StoredRevision> deployed = history.deployed();
        return deployed.isEmpty()
                ? history.newestFirst().stream()
                        .filter(stored -> isSupersededSuccess(stored) || is(stored, InterruptedRevision::wasUninstall))
                        .findFirst()
                : Optional.of(deployed.get(deployed.size() - 1));
    }

    /** Fails if there is no such release, or none of its recorded revisions was deployed. */
    public StoredRevision requireLastGood() {
        String name = history.last().release();
        return lastGood()
                .orElseThrow(() -> new ReleaseFailure(
                        ReleaseFailure.Kind.NOT_FOUND, "release \"" + name + "\" has no revision that was deployed"));
    }

    /**
     * The last deployed revision and the failed ones after it, newest first. Any of them may have objects in the
     * cluster, since a failed rollout prunes nothing. What an older one has left is no longer the release's to prune.
     */
    public List<StoredRevision> sinceLastDeployed() {
        List<StoredRevision> found = new ArrayList<>();
        for (StoredRevision stored : history.newestFirst()) {
            if (wasUninstalled(stored)) {
                break;
            }
            found.add(stored);
            if (wasDeployed(stored)) {
                break;
            }
        }
        return found;
    }

    /** An uninstall that was stopped hides the status, but only a success supersedes the revisions before it. */
    private boolean wasDeployed(StoredRevision stored) {
        return RevisionStatus.of(stored) == RevisionStatus.DEPLOYED
                || (!hasEarlier(stored, RevisionStatus.DEPLOYED)
                        && (isSupersededSuccess(stored)
                                || (hasEarlier(stored, RevisionStatus.SUPERSEDED)
                                        && is(stored, InterruptedRevision::wasUninstall))));
    }

    private boolean wasUninstalled(StoredRevision stored) {
        RevisionStatus status = RevisionStatus.of(stored);
        return status == RevisionStatus.UNINSTALLED
                || (status == RevisionStatus.SUPERSEDED
                        && is(stored, release -> release.time("deleted").isPresent()));
    }

    private boolean isSupersededSuccess(StoredRevision stored) {
        return RevisionStatus.of(stored) == RevisionStatus.SUPERSEDED && is(stored, release -> !hasFailed(release));
    }

    private boolean hasEarlier(StoredRevision stored, RevisionStatus status) {
        return history.revisions().stream()
                .anyMatch(other -> other.revision() < stored.revision() && RevisionStatus.of(other) == status);
    }

    private boolean is(StoredRevision stored, Predicate<Revision> test) {
        return reader.apply(stored).filter(test).isPresent();
    }
}
