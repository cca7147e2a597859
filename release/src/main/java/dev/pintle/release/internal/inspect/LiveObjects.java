package dev.pintle.release.internal.inspect;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Selectors;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A release's objects as they are now, and the pods of its workloads. */
public record LiveObjects(ApiClient api) {
    private static final String TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io," + ApiClient.JSON;
    private static final String RELATED_PODS = "v1/Pod(related)";
    private static final Set<String> WORKLOADS = Set.of("ReplicaSet", "Deployment", "StatefulSet", "DaemonSet", "Job");

    /** By {@code version/Kind}. What is gone, or may not be read, is left out, as Helm leaves it out. */
    public Map<String, List<JsonValue>> of(List<KubeObject> objects, boolean asTables, Consumer<String> warnings) {
        List<KubeObject> named =
                objects.stream().filter(object -> !object.name().isEmpty()).toList();
        List<JsonValue> live = api.workers().map(named, object -> read(object.target(), asTables, warnings));
        Map<String, List<JsonValue>> groups = new TreeMap<>();
        Set<RequestPath> podLists = new LinkedHashSet<>();
        for (int i = 0; i < named.size(); i++) {
            KubeObject object = named.get(i);
            if (live.get(i).isPresent()) {
                groups.computeIfAbsent(
                                object.type().version() + "/" + object.type().kind(), key -> new ArrayList<>())
                        .add(live.get(i));
                podsOf(object).ifPresent(podLists::add);
            }
        }
        for (JsonValue pods : api.workers().map(List.copyOf(podLists), list -> read(list, asTables, warnings))) {
            if (pods.isPresent()) {
                groups.computeIfAbsent(RELATED_PODS, key -> new ArrayList<>()).add(asTables ? pods : withKinds(pods));
            }
        }
        return groups;
    }

    private JsonValue read(RequestPath target, boolean asTable, Consumer<String> warnings) {
        try {
            return GoMaps.sorted(api.get(target, asTable ? TABLE : ApiClient.JSON));
        } catch (ApiFailure e) {
            if (e.status() != ApiFailure.NOT_FOUND) {
                warnings.accept(e.getMessage());
            }
            return JsonValue.MISSING;
        }
    }

    private static Optional<RequestPath> podsOf(KubeObject object) {
        String kind = object.type().kind();
        JsonValue selector = object.body().at("spec", "selector");
        JsonValue labels = WORKLOADS.contains(kind)
                ? selector.at("matchLabels")
                : kind.equals("ReplicationController") ? selector : JsonValue.MISSING;
        return labels.fields().isEmpty()
                ? Optional.empty()
                : Optional.of(ResourceType.POD
                        .collection(object.namespace())
                        .with("labelSelector", Selectors.query(JsonValue.EMPTY.with("matchLabels", labels))));
    }

    private static JsonValue withKinds(JsonValue pods) {
        return GoMaps.sorted(pods.with(
                "items",
                pods.items("items").stream()
                        .map(pod ->
                                pod.with("apiVersion", "v1").with("kind", "Pod").fields())
                        .toList()));
    }
}
