package dev.pintle.release.internal.diff;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Pairs each object as its release wants it, and as it is. */
public record Drift(ApiClient api, Discovery discovery, Ownership ownership, Consumer<String> warnings) {

    /** Only a server-side apply owns the fields that it sets to null, and would remove them if they were left out. */
    public List<ObjectPair> from(String manifest, boolean wasServerSide) {
        List<ObjectPair> pairs = new ArrayList<>();
        List<JsonValue> served = new ArrayList<>();
        for (JsonValue document : ManifestReader.documents(manifest)) {
            if (hasLostItsType(document)) {
                pairs.add(new ObjectPair(Document.of(document), null));
            } else if (!document.text("metadata", "name").isEmpty()) {
                served.add(wasServerSide ? document : ManifestProjection.withoutNulls(document));
            }
        }
        // Of an object that comes twice, the later one was applied last.
        Map<KubeObject.Key, KubeObject> objects = new LinkedHashMap<>();
        for (KubeObject object : new ManifestReader(discovery, ownership.namespace()).resolve(served, List.of())) {
            objects.put(object.key(), ownership.stamp(object));
        }
        LiveComparison comparison = new LiveComparison(api, warnings);
        api.workers().map(List.copyOf(objects.values()), comparison::check).forEach(pair -> pair.ifPresent(pairs::add));
        return pairs;
    }

    /** Deleting a definition deletes its objects. */
    private boolean hasLostItsType(JsonValue document) {
        String apiVersion = document.text("apiVersion");
        String group = apiVersion.substring(0, apiVersion.indexOf('/') + 1);
        return !discovery.isUnavailable(apiVersion)
                && discovery.apiVersions().stream()
                        .noneMatch(type -> type.startsWith(group) && type.endsWith("/" + document.text("kind")));
    }
}
