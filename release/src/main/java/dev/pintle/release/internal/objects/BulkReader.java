package dev.pintle.release.internal.objects;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads many objects of one kind by listing them, which takes a request for a hundred. It is only a shortcut, and may find none. */
public final class BulkReader {
    /** Fewer take at most two rounds of single requests. */
    private static final int FEWEST = 33;

    private static final int PAGE_SIZE = 100;

    private BulkReader() {}

    /** The live states that a list has shown. Any other object has to be read by itself. */
    public static Map<KubeObject.Key, JsonValue> read(ApiClient api, List<KubeObject> objects) {
        Map<KubeObject.Key, JsonValue> found = new HashMap<>();
        objects.stream().collect(Collectors.groupingBy(KubeObject::collection)).values().stream()
                .filter(group -> group.size() >= FEWEST)
                .forEach(group -> list(api.withoutRetries(), group, found));
        return found;
    }

    /** No label tells one release's objects from another's, so the list is left once it is twice as long as what is wanted. */
    private static void list(ApiClient api, List<KubeObject> group, Map<KubeObject.Key, JsonValue> found) {
        ResourceType type = group.get(0).type();
        RequestPath pages = group.get(0)
                .collection()
                .with("labelSelector", Ownership.MANAGED_BY + "=Helm")
                .with("limit", PAGE_SIZE);
        Set<KubeObject.Key> wanted = new HashSet<>(KubeObject.keysOf(group));
        String next = "";
        try {
            for (int seen = 0;
                    seen < 2 * group.size() && !wanted.isEmpty() && (seen == 0 || !next.isEmpty());
                    seen += PAGE_SIZE) {
                JsonValue page = api.get(pages.with("continue", next));
                for (JsonValue item : page.items("items")) {
                    KubeObject live = new KubeObject(
                            type, item.with("apiVersion", type.apiVersion()).with("kind", type.kind()));
                    if (wanted.remove(live.key())) {
                        found.put(live.key(), live.body());
                    }
                }
                next = page.text("metadata", "continue");
            }
        } catch (ApiFailure e) {
            // The user may have the right to read these, and none to list them.
        }
    }
}
