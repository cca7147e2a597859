package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the objects that an uninstall is to delete, unless their live state speaks against that. */
public record UninstallPlanner(ClusterReader cluster, EarlierObjects earlier, Events events) {
    /**
     * Orphans come first. As in Helm, any resource policy in the manifest spares an object, not only {@code keep}.
     *
     * @param createdByInstall if a failed install is being undone, the objects that it created. No others are deleted then
     */
    public List<RemovalPlanner.Candidate> candidates(
            String name, List<JsonValue> documents, Optional<Set<KubeObject.Key>> createdByInstall) {
        List<KubeObject> objects = objectsOf(name, documents);
        Set<KubeObject.Key> listed = KubeObject.keysOf(objects);
        List<RemovalPlanner.Candidate> candidates = new ArrayList<>();
        earlier.all().stream()
                .filter(orphan -> createdByInstall.isEmpty()
                        && !listed.contains(orphan.object().key()))
                .forEach(orphan -> candidates.add(earlier.candidate(orphan, RemovalPlanner.Cause.ORPHANED)));
        for (KubeObject object : objects) {
            boolean saysKeep = ResourcePolicy.saysKeep(object.body()) || earlier.saysKeep(object);
            if (object.name().isEmpty()) {
                events.warn("the " + object.type().kind() + " with the generated name "
                        + object.body().text("metadata", "generateName")
                        + "* is not deleted, since its full name is not recorded");
            } else if ((saysKeep || !ResourcePolicy.isSet(object.body()))
                    && createdByInstall.orElse(listed).contains(object.key())) {
                candidates.add(new RemovalPlanner.Candidate(object, RemovalPlanner.Cause.REQUESTED, saysKeep));
            }
        }
        return candidates;
    }

    private List<KubeObject> objectsOf(String name, List<JsonValue> documents) {
        try {
            return cluster.manifests().resolveStored(documents, events::warn);
        } catch (OperationFailure e) {
            throw e.during("failed to delete release: " + name + ": unable to build kubernetes objects for delete");
        }
    }
}
