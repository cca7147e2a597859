package dev.pintle.release;

import dev.pintle.release.internal.history.RevisionStatus;

/** Where a revision stands. */
public enum Status {
    UNKNOWN,
    DEPLOYED,
    UNINSTALLED,
    SUPERSEDED,
    FAILED,
    UNINSTALLING,
    PENDING_INSTALL,
    PENDING_UPGRADE,
    PENDING_ROLLBACK;

    /** Whether an install, upgrade or rollback has started and not ended. */
    public boolean isPending() {
        return internal().isPending();
    }

    /** Helm's spelling, such as {@code pending-install}. */
    @Override
    public String toString() {
        return internal().toString();
    }

    RevisionStatus internal() {
        return RevisionStatus.valueOf(name());
    }
}
