package dev.pintle.release;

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
record DeployedRevisions(History history, Function<StoredRevision, Optional<Release>> reader) {
    static DeployedRevisions of(History history, ReleaseContext context) {
        return new DeployedRevisions(history, context.records()::readable);
    }

    /** Whether the revision's rollout failed or was stopped, even if it has been superseded since. */
    static boolean hasFailed(Release release) {
        return !InterruptedRevision.wasUninstall(release)
                && (release.status() == Status.FAILED
                        || InterruptedRevision.wasAbandoned(release)
                        || Operation.describesFailure(release.description(), release.name()));
    }

    /** Where a failed upgrade goes back to. */
    Optional<StoredRevision> lastGood() {
        List<StoredRevision> deployed = history.deployed();
        return deployed.isEmpty()
                ? history.newestFirst().stream()
                        .filter(stored -> isSupersededSuccess(stored) || is(stored, InterruptedRevision::wasUninstall))
                        .findFirst()
                : Optional.of(deployed.get(deployed.size() - 1));
    }

    /**
     * The last deployed revision and the failed ones after it, newest first. Any of them may have objects in the
     * cluster, since a failed rollout prunes nothing. What an older one has left is no longer the release's to prune.
     */
    List<StoredRevision> sinceLastDeployed() {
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
        return Status.of(stored.status()) == Status.DEPLOYED
                || (!hasEarlier(stored, Status.DEPLOYED)
                        && (isSupersededSuccess(stored)
                                || (hasEarlier(stored, Status.SUPERSEDED)
                                        && is(stored, InterruptedRevision::wasUninstall))));
    }

    private boolean wasUninstalled(StoredRevision stored) {
        Status status = Status.of(stored.status());
        return status == Status.UNINSTALLED
                || (status == Status.SUPERSEDED
                        && is(
                                stored,
                                release -> Timestamps.read(release.record().at("info", "deleted"))
                                        .isPresent()));
    }

    private boolean isSupersededSuccess(StoredRevision stored) {
        return Status.of(stored.status()) == Status.SUPERSEDED && is(stored, release -> !hasFailed(release));
    }

    private boolean hasEarlier(StoredRevision stored, Status status) {
        return history.revisions().stream()
                .anyMatch(other -> other.revision() < stored.revision() && Status.of(other.status()) == status);
    }

    private boolean is(StoredRevision stored, Predicate<Release> test) {
        return reader.apply(stored).filter(test).isPresent();
    }
}
