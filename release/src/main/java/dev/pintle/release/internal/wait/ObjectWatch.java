package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Follows the awaited objects of one type in one namespace until its thread is interrupted. */
final class ObjectWatch implements Runnable {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private static final int METHOD_NOT_ALLOWED = 405;

    private final ApiClient api;
    private final ReadinessTracker tracker;
    private final Map<String, KubeObject> byName = new HashMap<>();
    private final RequestPath collection;
    private final String kind;

    /** Where the stream goes on from; empty if the objects have to be listed first. */
    private String version = "";

    ObjectWatch(ApiClient api, List<KubeObject> objects, ReadinessTracker tracker) {
        this.api = api;
        this.tracker = tracker;
        objects.forEach(object -> byName.put(object.name(), object));
        KubeObject first = objects.get(0);
        this.collection = first.collection()
                .with(
                        "fieldSelector",
                        byName.size() == 1 && first.name().matches("[^\\\\,=]+")
                                ? "metadata.name=" + first.name()
                                : "");
        this.kind = first.type().kind();
    }

    @Override
    public void run() {
        try {
            for (Duration pause = SHORTEST_PAUSE; ; ) {
                boolean wentWell = follow();
                pause = wentWell ? SHORTEST_PAUSE : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
                Interruption.sleep(pause);
            }
        } catch (RuntimeException e) {
            tracker.abort(e);
        }
    }

    private boolean follow() {
        try {
            if (version.isEmpty()) {
                list();
            }
            api.watch(collection.with("resourceVersion", version).with("allowWatchBookmarks", true), this::onEvent);
            return true;
        } catch (ApiFailure e) {
            version = "";
            if (e.status() == ApiFailure.NOT_FOUND) {
                // The type itself has gone, as when a release is deleted along with its definitions.
                byName.values().forEach(object -> tracker.saw(object, JsonValue.MISSING));
            } else if (e.isTransient()) {
                tracker.stumbled(e);
            } else if (e.status() != ApiFailure.GONE && e.status() != METHOD_NOT_ALLOWED) {
                OperationFailure refusal =
                        e.during("cannot watch " + kind + " " + String.join(", ", new TreeSet<>(byName.keySet())));
                throw new OperationFailure(
                        refusal.getMessage(),
                        refusal,
                        byName.values().stream()
                                .map(object -> new ObjectFailure(object, e))
                                .toList());
            }
            return false;
        }
    }

    private void list() {
        Map<String, JsonValue> found = new HashMap<>();
        JsonValue lastPage = api.list(collection, item -> {
            if (byName.containsKey(item.text("metadata", "name"))) {
                found.put(item.text("metadata", "name"), item);
            }
        });
        byName.forEach((name, object) -> report(object, found.getOrDefault(name, JsonValue.MISSING)));
        version = lastPage.text("metadata", "resourceVersion");
    }

    private void onEvent(JsonValue event) {
        JsonValue live = event.at("object");
        if (event.text("type").equals("ERROR")) {
            throw ApiFailure.of(live);
        }
        version = live.text("metadata", "resourceVersion");
        KubeObject object = byName.get(live.text("metadata", "name"));
        if (object != null) {
            report(object, event.text("type").equals("DELETED") ? JsonValue.MISSING : live);
        }
    }

    /** The items of a list come without their kind. */
    private void report(KubeObject object, JsonValue live) {
        tracker.saw(
                object,
                live.isPresent()
                        ? live.with("apiVersion", object.type().apiVersion()).with("kind", kind)
                        : live);
    }
}
