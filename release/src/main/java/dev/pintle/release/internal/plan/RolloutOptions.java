package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.report.ReleaseFailure;
import java.util.Optional;

/**
 * What an install, an upgrade or a rollback is told about writing objects.
 *
 * @param serverSide empty to leave that to the operation
 * @param cleansUp whether a failure deletes the objects that the rollout has created
 * @param maxHistory zero to keep all revisions
 */
public record RolloutOptions(
        ChangeOptions change,
        Optional<Boolean> serverSide,
        boolean forcesConflicts,
        boolean forcesReplace,
        boolean takesOwnership,
        boolean deletesData,
        boolean cleansUp,
        int maxHistory,
        PreflightOptions preflight) {
    /** The options of the rollback that undoes this upgrade. It refuses nothing, since restoring most is better than restoring none. */
    public RolloutOptions undoing(int failedRevision) {
        return new RolloutOptions(
                change.undoing(failedRevision, true),
                serverSide,
                forcesConflicts,
                forcesReplace,
                takesOwnership,
                deletesData,
                false,
                0,
                new PreflightOptions(false, preflight.recreatesImmutable()));
    }

    /** How existing objects are changed. Fails for options that exclude each other. */
    WriteMethod updateMethod(boolean isServerSide) {
        if (isServerSide && forcesReplace) {
            throw new ReleaseFailure(
                    ReleaseFailure.Kind.NEEDS_CLIENT_SIDE,
                    "invalid operation: cannot use server-side apply and force replace together");
        } else if (forcesConflicts && !serverSide.orElse(true)) {
            throw new ReleaseFailure(
                    ReleaseFailure.Kind.NEEDS_SERVER_SIDE,
                    "invalid client update option(s): forceConflicts enabled when serverSideApply disabled");
        }
        return forcesReplace ? new WriteMethod.Replace() : creationMethod(isServerSide);
    }

    WriteMethod creationMethod(boolean isServerSide) {
        return isServerSide ? new WriteMethod.ServerSide(forcesConflicts) : new WriteMethod.ClientSide();
    }
}
