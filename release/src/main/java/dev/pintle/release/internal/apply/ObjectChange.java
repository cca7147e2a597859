package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.patch.FieldManagers;

/**
 * One object to create or to change.
 *
 * @param live as it was when the change was planned: missing if there was none, and perhaps {@link ApiClient#UNREADABLE}
 * @param keepsReplicas whether the live count of replicas stays, because an autoscaler takes it over
 */
public record ObjectChange(KubeObject target, Tree live, EarlierManifests earlier, boolean keepsReplicas) {
    public static ObjectChange creating(KubeObject target) {
        return new ObjectChange(target, Tree.MISSING, EarlierManifests.NONE, false);
    }

    /** Whether Helm or Pintle has set the live object's replicas, so that an apply without them would reset them. */
    public static boolean ownsReplicas(Tree live) {
        return FieldManagers.of(live, ObjectWriter.MANAGER).owns("spec", "replicas");
    }

    public ObjectChange withTarget(KubeObject other) {
        return new ObjectChange(other, live, earlier, keepsReplicas);
    }

    public boolean existed() {
        return live.isPresent();
    }
}
