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
public record ObjectChange(
        KubeObject target, JsonValue live, EarlierManifests earlier, boolean keepsReplicas, Handling handling) {
    /** How the object gets to its target. Only a preflight chooses anything but a write. */
    public enum Handling {
        WRITE,
        /** It is there already, and a write would change nothing. */
        SKIP,
        /** It is deleted and created again, since a field that cannot change has to. */
        RECREATE
    }

    public ObjectChange(KubeObject target, JsonValue live, EarlierManifests earlier, boolean keepsReplicas) {
        this(target, live, earlier, keepsReplicas, Handling.WRITE);
    }

    public static ObjectChange creating(KubeObject target) {
        return new ObjectChange(target, JsonValue.MISSING, EarlierManifests.NONE, false);
    }

    public ObjectChange withTarget(KubeObject other) {
        return new ObjectChange(other, live, earlier, keepsReplicas, handling);
    }

    public ObjectChange withLive(JsonValue now) {
        return new ObjectChange(target, now, earlier, keepsReplicas, handling);
    }

    public ObjectChange with(Handling other) {
        return new ObjectChange(target, live, earlier, keepsReplicas, other);
    }

    public boolean existed() {
        return live.isPresent();
    }

    /** Whether the live object is being deleted. A write to it would succeed, and be lost with it. */
    public boolean isLeaving() {
        return live.at("metadata", "deletionTimestamp").isPresent();
    }

    /** The target as it is sent, which is without replicas if the live ones stay. */
    public KubeObject toSend() {
        return keepsReplicas ? target.withBody(target.body().withoutAt("spec", "replicas")) : target;
    }
}
