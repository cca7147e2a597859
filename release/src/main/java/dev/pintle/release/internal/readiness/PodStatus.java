package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.failed;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;
import static java.util.stream.Collectors.joining;

import dev.pintle.support.internal.json.JsonValue;
import java.time.Duration;
import java.time.Instant;

/** The kstatus verdict on a pod. One that has ended is current, however it ended. */
final class PodStatus {
    private static final Duration TIME_TO_SCHEDULE = Duration.ofSeconds(15);

    private PodStatus() {}

    static Readiness of(JsonValue pod, Instant now) {
        String phase = pod.text("status", "phase");
        return switch (phase) {
            case "" -> inProgress("Pod phase not available");
            case "Pending" -> ofPending(pod, now);
            case "Running" -> Condition.holds(pod, "Ready") ? current("Pod is Ready") : ofUnready(pod);
            case "Succeeded" -> current("Pod has completed successfully");
            case "Failed" -> current("Pod has completed, but not successfully");
            default -> inProgress("unknown phase " + phase);
        };
    }

    static boolean isUnschedulable(JsonValue pod) {
        return Condition.any(
                pod,
                condition ->
                        condition.denies("PodScheduled") && condition.reason().equals("Unschedulable"));
    }

    private static Readiness ofPending(JsonValue pod, Instant now) {
        if (!isUnschedulable(pod)) {
            return inProgress("Pod is in the Pending phase");
        }
        return now.minus(TIME_TO_SCHEDULE).isBefore(StatusFields.created(pod))
                ? inProgress("Pod has not been scheduled")
                : failed("Pod could not be scheduled");
    }

    private static Readiness ofUnready(JsonValue pod) {
        String crashing = pod.items("status", "containerStatuses").stream()
                .filter(container ->
                        container.text("state", "waiting", "reason").equals("CrashLoopBackOff"))
                .map(container -> container.text("name"))
                .collect(joining(","));
        return crashing.isEmpty()
                ? inProgress("Pod is running but is not Ready")
                : failed("Containers in CrashLoop state: " + crashing);
    }
}
