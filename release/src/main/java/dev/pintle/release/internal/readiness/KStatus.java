package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.failed;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;

import dev.pintle.release.internal.readiness.Readiness.State;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** The verdicts and messages of kstatus, which {@code --wait=watcher} goes by. */
public final class KStatus {
    private static final Set<String> POD_OWNERS = Set.of("apps/StatefulSet", "apps/ReplicaSet");

    private KStatus() {}

    /** Judges the object by its own fields. */
    public static Readiness of(JsonValue object, Instant now) {
        if (!object.text("metadata", "deletionTimestamp").isEmpty()) {
            return new Readiness(State.TERMINATING, "Resource scheduled for deletion");
        }
        return staleStatus(object).or(() -> declaredState(object)).orElseGet(() -> byKind(object, now));
    }

    /**
     * Also fails an unfinished StatefulSet or ReplicaSet whose pods crash. A Deployment's pods do not count. Helm does
     * not watch the pods: it looks at them when the wait starts and whenever their owner changes.
     */
    public static Readiness of(JsonValue object, Instant now, RelatedObjects related) {
        Readiness own = of(object, now);
        if (own.state() != State.IN_PROGRESS || !POD_OWNERS.contains(StatusFields.groupAndKind(object))) {
            return own;
        }
        long crashing = related.list("v1", "Pod", object.at("spec", "selector")).stream()
                .filter(pod -> !PodStatus.isUnschedulable(pod))
                // The items of a list come without their kind.
                .map(pod -> of(pod.with("apiVersion", "v1").with("kind", "Pod"), now))
                .filter(pod -> pod.state() == State.FAILED)
                .count();
        return crashing == 0 ? own : failed(crashing + " pods have failed");
    }

    private static Optional<Readiness> staleStatus(JsonValue object) {
        JsonValue generation = object.at("metadata", "generation");
        JsonValue observed = object.at("status", "observedGeneration");
        if (!generation.isPresent() || !observed.isPresent()) {
            return Optional.empty();
        }
        // Argo Rollouts writes it as text, and its older versions write a hash there, which says nothing.
        boolean isCurrent = observed.value() instanceof Number
                ? observed.numberOr(0) == generation.numberOr(0)
                : !observed.text().matches("\\d{1,18}") || Long.parseLong(observed.text()) >= generation.numberOr(0);
        return isCurrent
                ? Optional.empty()
                : Optional.of(inProgress(object.text("kind") + " generation is " + generation.numberOr(0)
                        + ", but latest observed generation is " + observed.value()));
    }

    private static Optional<Readiness> declaredState(JsonValue object) {
        return Condition.first(object, condition -> condition.affirms("Reconciling") || condition.affirms("Stalled"))
                .map(found -> found.affirms("Stalled") ? failed(found.message()) : inProgress(found.message()));
    }

    private static Readiness byKind(JsonValue object, Instant now) {
        return switch (StatusFields.groupAndKind(object)) {
            case "apps/Deployment", "extensions/Deployment" -> RolloutStatus.ofDeployment(object);
            case "apps/ReplicaSet", "extensions/ReplicaSet" -> RolloutStatus.ofReplicaSet(object);
            case "apps/DaemonSet", "extensions/DaemonSet" -> RolloutStatus.ofDaemonSet(object);
            case "apps/StatefulSet" -> RolloutStatus.ofStatefulSet(object);
            case "/Pod" -> PodStatus.of(object, now);
            case "/Service" -> ofService(object);
            case "/PersistentVolumeClaim" -> ofClaim(object);
            case "batch/Job" -> JobCompletion.outcome(object).orElseGet(() -> ofUnfinishedJob(object));
            case "apiextensions.k8s.io/CustomResourceDefinition" -> ofDefinition(object);
            case "policy/PodDisruptionBudget" -> current("AllowedDisruptions has been computed.");
            case "/ConfigMap", "/Secret", "batch/CronJob" -> current("Resource is always ready");
            default -> byReadyCondition(object);
        };
    }

    /** A load balancer's external address is not waited for. */
    private static Readiness ofService(JsonValue service) {
        return service.text("spec", "type").equals("LoadBalancer")
                        && service.text("spec", "clusterIP").isEmpty()
                ? inProgress("ClusterIP not set. Service type: LoadBalancer")
                : current("Service is ready");
    }

    static Readiness ofClaim(JsonValue claim) {
        String phase = claim.text("status", "phase");
        return phase.equals("Bound")
                ? current("PVC is Bound")
                : inProgress("PVC is not Bound. phase: " + (phase.isEmpty() ? "unknown" : phase));
    }

    private static Readiness ofUnfinishedJob(JsonValue job) {
        return job.text("status", "startTime").isEmpty()
                ? inProgress("Job not started")
                : current("Job in progress. success:" + StatusFields.count(job, "succeeded") + ", active: "
                        + StatusFields.count(job, "active") + ", failed: " + StatusFields.count(job, "failed"));
    }

    private static Readiness ofDefinition(JsonValue definition) {
        return Condition.first(definition, KStatus::settlesDefinition)
                .map(found -> found.affirms("Established") ? current("CRD is established") : failed(found.message()))
                .orElse(inProgress("Install in progress"));
    }

    private static boolean settlesDefinition(Condition condition) {
        return condition.affirms("Established")
                || condition.denies("NamesAccepted")
                || (condition.denies("Established") && !condition.reason().equals("Installing"));
    }

    private static Readiness byReadyCondition(JsonValue object) {
        Set<String> statuses = Set.of("True", "False", "Unknown");
        return Condition.first(
                        object, condition -> condition.type().equals("Ready") && statuses.contains(condition.status()))
                .map(ready -> ready.affirms("Ready") ? current("Resource is Ready") : inProgress(ready.message()))
                .orElse(current("Resource is current"));
    }
}
