package dev.pintle.release;

import java.util.Arrays;
import java.util.Locale;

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

    static Status of(String text) {
        return Arrays.stream(values())
                .filter(status -> status.toString().equals(text))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Whether an install, upgrade or rollback has started and not ended. */
    public boolean isPending() {
        return this == PENDING_INSTALL || this == PENDING_UPGRADE || this == PENDING_ROLLBACK;
    }

    boolean isUnfinished() {
        return isPending() || this == UNINSTALLING;
    }

    /** Helm's spelling, such as {@code pending-install}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
