package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.failed;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;

import dev.pintle.support.internal.json.JsonValue;
import java.util.Map;

/**
 * Helm 3's rules, which {@code --wait=legacy} goes by. Only a job can fail under them. Helm never prints why something
 * is still in progress, so those messages are ours.
 */
public final class LegacyReadiness {
    private static final Map<String, Rule> RULES = Map.of(
            "/Pod", (pod, related) -> ofPod(pod),
            "/Service", (service, related) -> ofService(service),
            "/PersistentVolumeClaim", (claim, related) -> KStatus.ofClaim(claim),
            "/ReplicationController", LegacyRollout::ofReplicationController,
            "apps/ReplicaSet", LegacyRollout::ofReplicaSet,
            "apps/Deployment", LegacyRollout::ofDeployment,
            "apps/DaemonSet", (set, related) -> LegacyRollout.ofDaemonSet(set),
            "apps/StatefulSet", (set, related) -> LegacyRollout.ofStatefulSet(set),
            "batch/Job", (job, related) -> ofJob(job),
            "apiextensions.k8s.io/CustomResourceDefinition", (definition, related) -> ofDefinition(definition));

    private interface Rule {
        Readiness judge(JsonValue object, RelatedObjects related);
    }

    private LegacyReadiness() {}

    /** False for the kinds that are ready by merely existing, and so need not be fetched. */
    public static boolean appliesTo(String group, String kind) {
        return RULES.containsKey(group + "/" + kind);
    }

    public static Readiness of(JsonValue object, boolean waitForJobs, RelatedObjects related) {
        String kind = StatusFields.groupAndKind(object);
        Rule rule = RULES.get(kind);
        return rule == null || (kind.equals("batch/Job") && !waitForJobs)
                ? current("Resource exists")
                : rule.judge(object, related);
    }

    /** A hook's job goes by its conditions, where one of the release goes by its counts. */
    public static Readiness ofHookJob(JsonValue job) {
        return JobCompletion.ending(job)
                .filter(ending -> ending.affirms("Failed"))
                .map(ending -> failed("job " + StatusFields.name(job) + " failed: " + ending.reason()))
                .orElseGet(() -> JobCompletion.ofJob(job));
    }

    private static Readiness ofJob(JsonValue job) {
        if (StatusFields.count(job, "failed") > job.at("spec", "backoffLimit").numberOr(Long.MAX_VALUE)) {
            return failed("job is failed: " + job.text("metadata", "namespace") + "/" + StatusFields.name(job));
        }
        return new Checklist()
                .atLeast(
                        "Succeeded",
                        StatusFields.count(job, "succeeded"),
                        job.at("spec", "completions").numberOr(0))
                .thenCurrent("Job is completed");
    }

    private static Readiness ofPod(JsonValue pod) {
        return Condition.holds(pod, "Ready") ? current("Pod is Ready") : inProgress("Pod is not Ready");
    }

    private static Readiness ofService(JsonValue service) {
        String type = service.text("spec", "type");
        boolean reachable = !service.items("spec", "externalIPs").isEmpty()
                || service.at("status", "loadBalancer", "ingress").isPresent();
        return new Checklist()
                .require(
                        type.equals("ExternalName")
                                || !service.text("spec", "clusterIP").isEmpty(),
                        "No cluster IP")
                .require(!type.equals("LoadBalancer") || reachable, "No load balancer address")
                .thenCurrent("Service is ready");
    }

    /** A clash of names ends the wait as well, and does not fail it. */
    private static Readiness ofDefinition(JsonValue definition) {
        return Condition.any(
                        definition, condition -> condition.affirms("Established") || condition.denies("NamesAccepted"))
                ? current("CRD is settled")
                : inProgress("CRD is not established");
    }
}
