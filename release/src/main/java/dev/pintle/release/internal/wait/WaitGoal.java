package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.readiness.Readiness;
import dev.pintle.release.internal.readiness.State;
import org.jspecify.annotations.Nullable;

/** What a wait is for. */
enum WaitGoal {
    READY("not ready"),
    GONE("still exists");

    final String complaint;

    WaitGoal(String complaint) {
        this.complaint = complaint;
    }

    /** There is no verdict on an object that is not there. */
    boolean isMetBy(@Nullable Readiness verdict) {
        return this == GONE ? verdict == null : verdict != null && verdict.state() == State.CURRENT;
    }

    /** An object that has failed is no longer awaited, though the others still are. */
    boolean isSettledBy(@Nullable Readiness verdict) {
        return isMetBy(verdict) || (this == READY && verdict != null && verdict.state() == State.FAILED);
    }
}
