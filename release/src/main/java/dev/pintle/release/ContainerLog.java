package dev.pintle.release;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.inspect.PodLogs;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;

/** What one container wrote. */
public record ContainerLog(ObjectId pod, String container, String text) {
    static List<ContainerLog> of(KubeObject hook, ApiClient api) {
        return new PodLogs(api)
                .of(hook).stream().map(log -> of(log, hook.namespace())).toList();
    }

    static ContainerLog of(PodLogs.Log log, String namespace) {
        return new ContainerLog(new ObjectId("v1", "Pod", namespace, log.pod()), log.container(), log.text());
    }
}
