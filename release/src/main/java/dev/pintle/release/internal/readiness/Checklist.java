package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;

import org.jspecify.annotations.Nullable;

/** Requirements in order. The first one that is not met says why the object is still in progress. */
final class Checklist {
    private @Nullable String unmet;

    Checklist require(boolean met, String otherwise) {
        if (unmet == null && !met) {
            unmet = otherwise;
        }
        return this;
    }

    Checklist atLeast(String label, long actual, long wanted) {
        return require(actual >= wanted, label + ": " + actual + "/" + wanted);
    }

    Checklist noSurplus(long actual, long wanted) {
        return require(actual <= wanted, "Pending termination: " + (actual - wanted));
    }

    Readiness thenCurrent(String message) {
        return unmet == null ? current(message) : inProgress(unmet);
    }
}
