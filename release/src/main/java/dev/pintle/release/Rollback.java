package dev.pintle.release;

import dev.pintle.release.internal.history.DeployedRevisions;
import java.util.OptionalInt;

/** A request to make a new revision that is a copy of an earlier one. */
public final class Rollback extends Rollout<Rollback> {
    private static final int MAX_DESCRIPTION = 256;

    private int revision;
    private boolean seeksLastGood;

    private Rollback(String name) {
        super(name);
    }

    private Rollback(Rollback other) {
        super(other);
        revision = other.revision;
        seeksLastGood = other.seeksLastGood;
    }

    /** Rolls back to the revision before the last. If that one has failed, a warning names the last good one. */
    public static Rollback of(String name) {
        return new Rollback(name);
    }

    /** The revision to restore. Zero is the one before the last. */
    public Rollback to(int target) {
        return with(copy -> {
            copy.revision = target;
            copy.seeksLastGood = false;
        });
    }

    /** Restores the last revision that was deployed. If no later one has failed, that is the current one, which is applied again. */
    public Rollback toLastGood() {
        return with(copy -> copy.seeksLastGood = true);
    }

    /**
     * {@inheritDoc}
     *
     * @throws ReleaseException if it has more than 256 characters
     */
    @Override
    public Rollback description(String text) {
        int length = text.codePointCount(0, text.length());
        if (length > MAX_DESCRIPTION) {
            throw new ReleaseException(
                    "description must be " + MAX_DESCRIPTION + " characters or less, got " + length, null);
        }
        return super.description(text);
    }

    /** Whether the objects that a rollback created are deleted if it cannot apply the rest. */
    public Rollback cleanupOnFailure(boolean cleanUp) {
        return with(copy -> copy.cleansUp = cleanUp);
    }

    /** Whether objects that exist are overwritten even if they belong to nobody, or to another release. */
    public Rollback takeOwnership(boolean take) {
        return with(copy -> copy.takesOwnership = take);
    }

    /**
     * Whether a PersistentVolumeClaim, PersistentVolume, Namespace or CustomResourceDefinition that the new revision no
     * longer has is deleted, as in Helm. By default it stays, and a {@link ReleaseEvent.Kept} says so.
     */
    public Rollback deleteData(boolean delete) {
        return with(copy -> copy.deletesData = delete);
    }

    /** How many revisions are kept, and all if it is zero. By default, as {@link Releases.Builder#maxHistory} says. */
    public Rollback maxHistory(int revisions) {
        return with(copy -> copy.maxHistory = OptionalInt.of(revisions));
    }

    /** The revision to restore, where zero is the one before the last. */
    int revisionIn(DeployedRevisions revisions) {
        return seeksLastGood ? revisions.requireLastGood().revision() : revision;
    }

    @Override
    Rollback copy() {
        return new Rollback(this);
    }
}
