package dev.pintle.testbed.cluster;

import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * What becomes of a pod. It gets ready, or succeeds if its restart policy lets it end, unless its annotation {@code
 * testbed/fate} says {@code fail}, {@code crash-loop} or {@code pending}. A pending pod moves on when that changes.
 */
enum Fate {
    READY("Running"),
    SUCCEED("Succeeded"),
    FAIL("Failed"),
    CRASH_LOOP("Running"),
    PENDING("Pending");

    /** Pods claim to have started this long ago, so that no test sits out a {@code minReadySeconds}. */
    private static final Duration HEAD_START = Duration.ofHours(1);

    private final String phase;

    Fate(String phase) {
        this.phase = phase;
    }

    static Fate of(JsonNode pod) {
        boolean restarts = pod.at("/spec/restartPolicy").asString("").equals("Always");
        return switch (pod.at("/metadata/annotations").path("testbed/fate").asString("")) {
            case "pending" -> PENDING;
            case "crash-loop" -> CRASH_LOOP;
            // A failed pod of a Deployment would be replaced without end.
            case "fail" -> restarts ? CRASH_LOOP : FAIL;
            default -> restarts ? READY : SUCCEED;
        };
    }

    /** It holds no address, so nothing can be routed to the pod. */
    ObjectNode status(JsonNode pod) {
        String time = Clock.systemUTC()
                .instant()
                .minus(HEAD_START)
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();
        ObjectNode status =
                JsonNodeFactory.instance.objectNode().put("phase", phase).put("startTime", time);
        ArrayNode conditions = status.putArray("conditions");
        addCondition(conditions, "PodScheduled", true, time);
        addCondition(conditions, "Initialized", true, time);
        addCondition(conditions, "ContainersReady", this == READY, time);
        addCondition(conditions, "Ready", this == READY, time);
        for (JsonNode container : pod.at("/spec/initContainers")) {
            boolean sidecar = container.has("restartPolicy");
            (sidecar ? this : SUCCEED)
                    .describe(
                            container,
                            status.withArrayProperty("initContainerStatuses").addObject(),
                            time);
        }
        for (JsonNode container : pod.at("/spec/containers")) {
            describe(container, status.withArrayProperty("containerStatuses").addObject(), time);
        }
        return status;
    }

    private static void addCondition(ArrayNode conditions, String type, boolean holds, String time) {
        conditions
                .addObject()
                .put("type", type)
                .put("status", holds ? "True" : "False")
                .put("lastTransitionTime", time);
    }

    private void describe(JsonNode container, ObjectNode status, String time) {
        ObjectNode state = status.put("name", container.path("name").asString())
                .put("image", container.path("image").asString(""))
                .put("ready", this == READY)
                .put("started", this == READY)
                .putObject("state");
        switch (this) {
            case READY -> state.putObject("running").put("startedAt", time);
            case SUCCEED -> state.putObject("terminated").put("exitCode", 0).put("reason", "Completed");
            case FAIL -> state.putObject("terminated").put("exitCode", 1).put("reason", "Error");
            case CRASH_LOOP -> state.putObject("waiting").put("reason", "CrashLoopBackOff");
            case PENDING -> state.putObject("waiting").put("reason", "ContainerCreating");
        }
    }
}
