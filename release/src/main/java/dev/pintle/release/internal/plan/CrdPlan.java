package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.release.internal.objects.CrdTypes;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The objects of a chart's {@code crds/} that are to be applied, and how.
 *
 * @param sources the file of each
 */
public record CrdPlan(List<ObjectChange> changes, WriteMethod method, Map<KubeObject.Key, String> sources) {
    public static final CrdPlan NONE = new CrdPlan(List.of(), new WriteMethod.ClientSide(), Map.of());

    List<JsonValue> bodies() {
        return changes.stream().map(change -> change.target().body()).toList();
    }

    /** The API versions and kinds that the cluster serves once these are applied. */
    Set<String> apiVersions() {
        return CrdTypes.servedBy(changes.stream().map(ObjectChange::target).toList());
    }
}
