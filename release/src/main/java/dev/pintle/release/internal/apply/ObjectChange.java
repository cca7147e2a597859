package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.support.internal.json.JsonValue;

/**
 * One object to create or to change.
 *
 * @param live as it was when the change was planned: missing if there was none, and perhaps {@link ApiClient#UNREADABLE}
 * @param keepsReplicas whether the live count of replicas stays, because an autoscaler takes it over
 */
public record ObjectChange(KubeObject target, JsonValue live, EarlierManifests earlier, boolean keepsReplicas) {
    public static ObjectChange creating(KubeObject target) {
        return new ObjectChange(target, JsonValue.MISSING, EarlierManifests.NONE, false);
    }

    public ObjectChange withTarget(KubeObject other) {
        return new ObjectChange(other, live, earlier, keepsReplicas);
    }

    public boolean existed() {
        return live.isPresent();
    }
}
