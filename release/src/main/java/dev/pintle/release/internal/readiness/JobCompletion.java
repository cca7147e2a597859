package dev.pintle.release.internal.readiness;

import static dev.pintle.release.internal.readiness.Readiness.current;
import static dev.pintle.release.internal.readiness.Readiness.failed;
import static dev.pintle.release.internal.readiness.Readiness.inProgress;

import dev.pintle.support.internal.json.JsonValue;
import java.util.Optional;

/** Whether a Job or Pod has run to its end, which is what hooks and {@code --wait-for-jobs} wait for. */
public final class JobCompletion {
    private JobCompletion() {}

    public static Readiness ofJob(JsonValue job) {
        return outcome(job).orElse(inProgress("Job in progress"));
    }

    public static Readiness ofPod(JsonValue pod) {
        return switch (pod.text("status", "phase")) {
            case "Succeeded" -> current("pod " + StatusFields.name(pod) + " succeeded");
            case "Failed" -> failed("pod " + StatusFields.name(pod) + " failed");
            default -> inProgress("Pod in progress");
        };
    }

    /** Whether a Job or Pod is at work, and not merely waiting for a node or an image. Old servers count no ready pods. */
    public static boolean hasRunningContainers(JsonValue jobOrPod) {
        return jobOrPod.text("status", "phase").equals("Running")
                || jobOrPod.at("status", "ready").numberOr(StatusFields.count(jobOrPod, "active")) > 0;
    }

    /** Empty until the job has ended. */
    static Optional<Readiness> outcome(JsonValue job) {
        long wanted = job.at("spec", "completions")
                .numberOr(job.at("spec", "parallelism").numberOr(1));
        return ending(job)
                .map(ending -> ending.affirms("Complete")
                        ? current("Job Completed. succeeded: " + StatusFields.count(job, "succeeded") + "/" + wanted)
                        : failed("Job Failed. failed: " + StatusFields.count(job, "failed") + "/" + wanted));
    }

    static Optional<Condition> ending(JsonValue job) {
        return Condition.first(job, condition -> condition.affirms("Complete") || condition.affirms("Failed"));
    }
}
