package dev.pintle.release;

import dev.pintle.release.internal.inspect.PodLogs;

/** What one container wrote. */
public record ContainerLog(ObjectId pod, String container, String text) {
    static ContainerLog of(PodLogs.Log log) {
        return new ContainerLog(new ObjectId("v1", "Pod", log.namespace(), log.pod()), log.container(), log.text());
    }
}
