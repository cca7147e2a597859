package dev.pintle.release.internal.inspect;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The autoscalers that there will be after a rollout: those of the chart, and those that others have made. */
public final class Autoscalers {
    private final ApiClient api;
    private final List<KubeObject> target;
    private final Set<KubeObject.Key> replaced;

    /** By namespace. Empty where the user may not list them. */
    private final Map<String, Optional<List<KubeObject>>> live = new HashMap<>();

    public Autoscalers(ApiClient api, List<KubeObject> target, List<KubeObject> leaving) {
        this.api = api;
        this.target = target;
        this.replaced = KubeObject.keysOf(
                Stream.concat(target.stream(), leaving.stream()).toList());
    }

    /** Also true if that cannot be found out, since too many replicas do less harm than a fall to one. */
    public boolean mayScale(KubeObject workload) {
        return target.stream().anyMatch(object -> scales(object, workload))
                || live.computeIfAbsent(workload.namespace(), this::list)
                        .map(found -> found.stream()
                                .anyMatch(object -> !replaced.contains(object.key()) && scales(object, workload)))
                        .orElse(true);
    }

    /** KEDA's ScaledObject has the same field as a HorizontalPodAutoscaler, and there the kind has a default. */
    private static boolean scales(KubeObject object, KubeObject workload) {
        JsonValue reference = object.body().at("spec", "scaleTargetRef");
        String kind = reference.text("kind").isEmpty() ? "Deployment" : reference.text("kind");
        return object.namespace().equals(workload.namespace())
                && reference.text("name").equals(workload.name())
                && kind.equals(workload.type().kind());
    }

    private Optional<List<KubeObject>> list(String namespace) {
        try {
            return Optional.of(api.list(ResourceType.AUTOSCALER.collection(namespace)).stream()
                    .map(body -> new KubeObject(ResourceType.AUTOSCALER, body))
                    .toList());
        } catch (ApiFailure e) {
            if (e.status() == ApiFailure.FORBIDDEN) {
                return Optional.empty();
            }
            throw e.during("cannot list the autoscalers in namespace " + namespace);
        }
    }
}
