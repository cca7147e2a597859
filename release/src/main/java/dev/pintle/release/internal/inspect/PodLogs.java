package dev.pintle.release.internal.inspect;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** The logs of a hook's containers. */
public record PodLogs(ApiClient api) {
    /** What one container wrote. */
    public record Log(String namespace, String pod, String container, String text) {}

    /** Of a Pod, or of each pod of a Job. Anything else has none. */
    public List<Log> of(KubeObject hook) {
        RequestPath pods = ResourceType.POD.collection(hook.namespace());
        List<JsonValue> found = hook.type().isJob()
                ? api.list(pods.with("labelSelector", "job-name=" + hook.name()))
                : hook.type().isPod() ? List.of(api.get(hook.target())) : List.of();
        List<Log> logs = new ArrayList<>();
        for (JsonValue pod : found) {
            String name = pod.text("metadata", "name");
            for (JsonValue container : pod.items("spec", "containers")) {
                logs.add(new Log(
                        hook.namespace(),
                        name,
                        container.text("name"),
                        api.text(pods.child(name).child("log").with("container", container.text("name")))));
            }
        }
        return logs;
    }
}
