package dev.pintle.release.internal.inspect;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.api.Selectors;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Looks for why one object is not ready. What the user may not read, or the server cannot give at once, is left out. */
public final class UnreadyDiagnoser {
    /** The pods of one workload mostly fail alike. */
    private static final int MOST_PODS = 2;

    private static final int MOST_EVENTS = 5;
    private static final int LOG_LINES = 10;
    private static final int LOG_BYTES = 8 << 10;

    private final ApiClient api;
    private final KubeObject object;
    private final JsonValue live;
    private final List<PodTrouble> pods;

    public UnreadyDiagnoser(ApiClient api, KubeObject object) {
        this.api = api.withoutRetries();
        this.object = object;
        this.live = readable(() -> this.api.get(object.target())).orElse(JsonValue.MISSING);
        List<JsonValue> all = object.type().isPod() ? List.of(live) : selected(ResourceType.POD);
        this.pods = all.stream()
                .filter(JsonValue::isPresent)
                .map(PodTrouble::new)
                .filter(pod -> !pod.isWell())
                .limit(MOST_PODS)
                .toList();
    }

    public List<String> causes() {
        List<String> causes = new ArrayList<>();
        pods.forEach(pod -> causes.addAll(pod.causes()));
        unboundClaims().forEach(claim -> causes.add("claim " + claim + " is not bound"));
        if (live.at("metadata", "deletionTimestamp").isPresent()) {
            live.items("metadata", "finalizers")
                    .forEach(finalizer -> causes.add("the finalizer " + finalizer.text() + " holds it"));
        }
        return causes;
    }

    /** The latest, of the object and of what it stands on. Only a ReplicaSet says that a Deployment's pods are refused. */
    public List<String> warningEvents() {
        Set<String> subjects = new LinkedHashSet<>(List.of(object.type().kind() + "/" + object.name()));
        pods.forEach(pod -> subjects.add("Pod/" + pod.name()));
        unboundClaims().forEach(claim -> subjects.add("PersistentVolumeClaim/" + claim));
        if (object.type().kind().equals("Deployment")) {
            selected(ResourceType.REPLICA_SET)
                    .forEach(set -> subjects.add("ReplicaSet/" + set.text("metadata", "name")));
        }
        RequestPath warnings = ResourceType.EVENT
                .collection(object.namespace().isEmpty() ? "default" : object.namespace())
                .with("fieldSelector", "type=Warning");
        List<String> lines = readable(() -> api.list(warnings)).orElse(List.of()).stream()
                .filter(event -> subjects.contains(subjectOf(event)))
                .sorted(Comparator.comparing(event -> event.text("lastTimestamp") + event.text("eventTime")))
                .map(event -> subjectOf(event) + " " + event.text("reason") + ": "
                        + event.text("message").strip())
                .distinct()
                .toList();
        return lines.subList(Math.max(0, lines.size() - MOST_EVENTS), lines.size());
    }

    public List<PodLogs.Log> lastLogLines() {
        return pods.stream()
                .limit(1)
                .flatMap(pod -> pod.troubledContainers()
                        .flatMap(container -> tail(pod.name(), container.text("name")).stream()))
                .toList();
    }

    /** Between two runs of a container, the kubelet gives the log of the last. */
    private Optional<PodLogs.Log> tail(String pod, String container) {
        RequestPath log = ResourceType.POD
                .collection(object.namespace())
                .child(pod)
                .child("log")
                .with("container", container)
                .with("tailLines", LOG_LINES)
                .with("limitBytes", LOG_BYTES);
        return readable(() -> api.text(log))
                .filter(text -> !text.isBlank())
                .map(text -> new PodLogs.Log(object.namespace(), pod, container, text));
    }

    private List<String> unboundClaims() {
        return pods.stream()
                .flatMap(pod -> pod.claims().stream())
                .distinct()
                .filter(name -> readable(() -> api.find(ResourceType.CLAIM
                                .collection(object.namespace())
                                .child(name)))
                        .filter(claim -> !claim.orElse(JsonValue.MISSING)
                                .text("status", "phase")
                                .equals("Bound"))
                        .isPresent())
                .toList();
    }

    private List<JsonValue> selected(ResourceType type) {
        String selector = live.at("spec", "template").isPresent() ? Selectors.query(live.at("spec", "selector")) : "";
        return selector.isEmpty()
                ? List.of()
                : readable(() -> api.list(type.collection(object.namespace()).with("labelSelector", selector)))
                        .orElse(List.of());
    }

    private static String subjectOf(JsonValue event) {
        return event.text("involvedObject", "kind") + "/" + event.text("involvedObject", "name");
    }

    private static <T> Optional<T> readable(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (OperationFailure e) {
            return Optional.empty();
        }
    }
}
