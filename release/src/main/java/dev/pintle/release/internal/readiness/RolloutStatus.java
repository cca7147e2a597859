package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.failed;

import dev.pintle.support.internal.json.JsonValue;

/** The kstatus verdicts on the kinds that keep a number of pods running. */
final class RolloutStatus {
    private static final String ALL_SCHEDULED = "All replicas scheduled as expected. Replicas: ";
    /** The progress deadline that means none. The controller then reports no progress either. */
    private static final long NO_DEADLINE = Integer.MAX_VALUE;

    private RolloutStatus() {}

    static Readiness ofDeployment(JsonValue deployment) {
        if (Condition.any(deployment, condition -> condition.gives("Progressing", "ProgressDeadlineExceeded"))) {
            return failed("Progress deadline exceeded");
        }
        long wanted = StatusFields.wantedReplicas(deployment);
        long existing = StatusFields.count(deployment, "replicas");
        long updated = StatusFields.count(deployment, "updatedReplicas");
        return new Checklist()
                .atLeast("Replicas", existing, wanted)
                .atLeast("Updated", updated, wanted)
                .noSurplus(existing, wanted)
                .atLeast("Available", StatusFields.count(deployment, "availableReplicas"), updated)
                .atLeast("Ready", StatusFields.count(deployment, "readyReplicas"), wanted)
                .require(hasProgressed(deployment), "ReplicaSet not Available")
                .require(Condition.holds(deployment, "Available"), "Deployment not Available")
                .thenCurrent("Deployment is available. Replicas: " + existing);
    }

    static Readiness ofReplicaSet(JsonValue set) {
        long wanted = StatusFields.wantedReplicas(set);
        long existing = StatusFields.count(set, "replicas");
        return new Checklist()
                .require(!Condition.holds(set, "ReplicaFailure"), "Replica Failure condition. Check Pods")
                .atLeast("Labelled", StatusFields.count(set, "fullyLabeledReplicas"), wanted)
                .atLeast("Available", StatusFields.count(set, "availableReplicas"), wanted)
                .atLeast("Ready", StatusFields.count(set, "readyReplicas"), wanted)
                .noSurplus(existing, wanted)
                .thenCurrent("ReplicaSet is available. Replicas: " + existing);
    }

    static Readiness ofDaemonSet(JsonValue set) {
        long wanted = StatusFields.count(set, "desiredNumberScheduled");
        return new Checklist()
                .require(set.at("metadata", "generation").isPresent(), "DaemonSet metadata.generation not found")
                .require(
                        set.at("status", "observedGeneration").isPresent(),
                        "DaemonSet status.observedGeneration not found")
                .require(
                        set.at("status", "desiredNumberScheduled").isPresent(),
                        "Missing .status.desiredNumberScheduled")
                .atLeast("Current", StatusFields.count(set, "currentNumberScheduled"), wanted)
                .atLeast("Updated", StatusFields.count(set, "updatedNumberScheduled"), wanted)
                .atLeast("Available", StatusFields.count(set, "numberAvailable"), wanted)
                .atLeast("Ready", StatusFields.count(set, "numberReady"), wanted)
                .thenCurrent(ALL_SCHEDULED + wanted);
    }

    static Readiness ofStatefulSet(JsonValue set) {
        if (set.text("spec", "updateStrategy", "type").equals("OnDelete")) {
            return current("StatefulSet is using the ondelete update strategy");
        }
        long wanted = StatusFields.wantedReplicas(set);
        long existing = StatusFields.count(set, "replicas");
        Checklist running = new Checklist()
                .atLeast("Replicas", existing, wanted)
                .atLeast("Ready", StatusFields.count(set, "readyReplicas"), wanted)
                .noSurplus(existing, wanted);
        JsonValue partition = set.at("spec", "updateStrategy", "rollingUpdate", "partition");
        if (partition.isPresent()) {
            long updated = StatusFields.count(set, "updatedReplicas");
            return running.atLeast("updated", updated, wanted - partition.numberOr(0))
                    .thenCurrent("Partition rollout complete. updated: " + updated);
        }
        return running.atLeast("current", StatusFields.count(set, "currentReplicas"), wanted)
                .require(StatusFields.runsLatestRevision(set), "Waiting for updated revision to match current")
                .thenCurrent(ALL_SCHEDULED + existing);
    }

    private static boolean hasProgressed(JsonValue deployment) {
        return deployment.at("spec", "progressDeadlineSeconds").numberOr(NO_DEADLINE) == NO_DEADLINE
                || Condition.any(
                        deployment,
                        condition -> condition.affirms("Progressing")
                                && condition.reason().equals("NewReplicaSetAvailable"));
    }
}
