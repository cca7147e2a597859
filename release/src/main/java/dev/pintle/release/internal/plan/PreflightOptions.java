package dev.pintle.release.internal.plan;

/**
 * What a rollout does with the findings of dry runs. With neither, it makes none.
 *
 * @param refusesRejected whether it stops before its first write if the server is sure to reject one
 * @param recreatesImmutable whether an object is deleted and created again if a field that cannot change has to
 */
public record PreflightOptions(boolean refusesRejected, boolean recreatesImmutable) {
    public boolean makesDryRuns() {
        return refusesRejected || recreatesImmutable;
    }
}
