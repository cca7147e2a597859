package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;

/**
 * One object to create or to change.
 *
 * @param live as it was when the change was planned: missing if there was none, and empty if it could not be read
 * @param earlier its manifests in the revisions that may have been applied before
 * @param keepsReplicas whether the live count of replicas stays, because an autoscaler takes it over
 */
public record ObjectChange(KubeObject target, Tree live, List<Tree> earlier, boolean keepsReplicas) {
    public static ObjectChange creating(KubeObject target) {
        return new ObjectChange(target, Tree.MISSING, List.of(), false);
    }

    public ObjectChange withTarget(KubeObject other) {
        return new ObjectChange(other, live, earlier, keepsReplicas);
    }

    public boolean existed() {
        return live.isPresent();
    }
}
