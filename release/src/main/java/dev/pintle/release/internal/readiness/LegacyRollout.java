package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;

import dev.pintle.support.internal.json.JsonValue;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Helm 3's rules for the kinds that keep a number of pods running. They allow for {@code maxUnavailable}. */
final class LegacyRollout {
    private static final String ROLLING = "RollingUpdate";
    private static final String READY = "Enough pods are ready";

    private LegacyRollout() {}

    static Readiness ofDeployment(JsonValue deployment, RelatedObjects related) {
        if (deployment.isTrue("spec", "paused")) {
            return current("Deployment is paused");
        }
        long needed = StatusFields.wantedReplicas(deployment) - toleratedUnavailable(deployment);
        return newReplicaSet(deployment, related)
                .map(set -> observed(deployment)
                        .require(isObserved(set), "ReplicaSet is not observed yet")
                        .atLeast("Ready", StatusFields.count(set, "readyReplicas"), needed)
                        .thenCurrent(READY))
                .orElse(inProgress("No ReplicaSet has the new template yet"));
    }

    static Readiness ofDaemonSet(JsonValue set) {
        Checklist checks = observed(set);
        JsonValue strategy = set.at("spec", "updateStrategy");
        if (!strategy.text("type").equals(ROLLING)) {
            return checks.thenCurrent("DaemonSet is updated on deletion");
        }
        long wanted = StatusFields.count(set, "desiredNumberScheduled");
        long updated = StatusFields.count(set, "updatedNumberScheduled");
        long tolerated = (long) Math.ceil(share(strategy.at("rollingUpdate", "maxUnavailable"), wanted));
        return checks.require(updated == wanted, "Updated: " + updated + "/" + wanted)
                .atLeast("Ready", StatusFields.count(set, "numberReady"), wanted - tolerated)
                .thenCurrent(READY);
    }

    static Readiness ofStatefulSet(JsonValue set) {
        Checklist checks = observed(set);
        JsonValue strategy = set.at("spec", "updateStrategy");
        if (!strategy.text("type").equals(ROLLING)) {
            return checks.thenCurrent("StatefulSet is updated on deletion");
        }
        long wanted = StatusFields.wantedReplicas(set);
        long ready = StatusFields.count(set, "readyReplicas");
        long partition = strategy.at("rollingUpdate", "partition").numberOr(0);
        return checks.atLeast("Updated", StatusFields.count(set, "updatedReplicas"), wanted - partition)
                .require(ready == wanted, "Ready: " + ready + "/" + wanted)
                .require(partition != 0 || StatusFields.runsLatestRevision(set), "The old revision is still current")
                .thenCurrent(READY);
    }

    static Readiness ofReplicaSet(JsonValue set, RelatedObjects related) {
        return byPods(set, set.at("spec", "selector"), related);
    }

    static Readiness ofReplicationController(JsonValue controller, RelatedObjects related) {
        return byPods(controller, JsonValue.EMPTY.with("matchLabels", controller.at("spec", "selector")), related);
    }

    /** The pods that exist have to be ready, however few they are. */
    private static Readiness byPods(JsonValue owner, JsonValue selector, RelatedObjects related) {
        List<JsonValue> pods = related.list("v1", "Pod", selector);
        long ready = pods.stream().filter(pod -> Condition.holds(pod, "Ready")).count();
        return observed(owner).atLeast("Ready", ready, pods.size()).thenCurrent(READY);
    }

    private static Checklist observed(JsonValue object) {
        return new Checklist().require(isObserved(object), object.text("kind") + " is not observed yet");
    }

    private static boolean isObserved(JsonValue object) {
        return StatusFields.count(object, "observedGeneration")
                == object.at("metadata", "generation").numberOr(0);
    }

    /** Of several with the same template, the controller uses the oldest. */
    private static Optional<JsonValue> newReplicaSet(JsonValue deployment, RelatedObjects related) {
        JsonValue template = templateWithoutHash(deployment);
        return related.list("apps/v1", "ReplicaSet", deployment.at("spec", "selector")).stream()
                .filter(set ->
                        controls(deployment, set) && templateWithoutHash(set).equals(template))
                .min(Comparator.comparing(StatusFields::created).thenComparing(StatusFields::name));
    }

    private static boolean controls(JsonValue owner, JsonValue object) {
        String uid = owner.text("metadata", "uid");
        return object.items("metadata", "ownerReferences").stream()
                .anyMatch(reference ->
                        reference.isTrue("controller") && reference.text("uid").equals(uid));
    }

    private static JsonValue templateWithoutHash(JsonValue workload) {
        JsonValue template = workload.at("spec", "template");
        JsonValue labels = template.at("metadata", "labels").without("pod-template-hash");
        return template.with("metadata", template.at("metadata").with("labels", labels));
    }

    private static long toleratedUnavailable(JsonValue deployment) {
        JsonValue strategy = deployment.at("spec", "strategy");
        if (!strategy.text("type").equals(ROLLING)) {
            return 0;
        }
        long wanted = StatusFields.wantedReplicas(deployment);
        long unavailable = (long) share(strategy.at("rollingUpdate", "maxUnavailable"), wanted);
        boolean maySurge = share(strategy.at("rollingUpdate", "maxSurge"), wanted) > 0;
        // With room in neither direction a rollout could not move, so the controller takes one pod down.
        return Math.min(wanted, unavailable == 0 && !maySurge ? 1 : unavailable);
    }

    /** A count, or a percentage of the total before rounding. */
    private static double share(JsonValue amount, long total) {
        String text = amount.text();
        return text.matches("\\d{1,9}%")
                ? Long.parseLong(text.substring(0, text.length() - 1)) * total / 100.0
                : (double) amount.numberOr(0);
    }
}
