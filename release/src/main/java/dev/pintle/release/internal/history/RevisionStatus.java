package dev.pintle.release.internal.history;

import dev.pintle.release.internal.storage.StoredRevision;
import java.util.Arrays;
import java.util.Locale;

/** The status in a release record. The public {@code Status} has the same constants. */
public enum RevisionStatus {
    UNKNOWN,
    DEPLOYED,
    UNINSTALLED,
    SUPERSEDED,
    FAILED,
    UNINSTALLING,
    PENDING_INSTALL,
    PENDING_UPGRADE,
    PENDING_ROLLBACK;

    public static RevisionStatus of(StoredRevision stored) {
        return of(stored.status());
    }

    static RevisionStatus of(String text) {
        return Arrays.stream(values())
                .filter(status -> status.toString().equals(text))
                .findFirst()
                .orElse(UNKNOWN);
    }

    public boolean isPending() {
        return this == PENDING_INSTALL || this == PENDING_UPGRADE || this == PENDING_ROLLBACK;
    }

    /** Whether some operation, an uninstall too, has started on the revision and not ended. */
    public boolean isUnfinished() {
        return isPending() || this == UNINSTALLING;
    }

    /** Helm's spelling, such as {@code pending-install}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
