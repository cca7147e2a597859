package dev.pintle.release.internal.wait;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.Selectors;
import dev.pintle.release.internal.readiness.RelatedObjects;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;

/** Lists what an object's readiness depends on, in its namespace. */
record RelatedObjectLister(ApiClient api, Discovery discovery, String namespace) implements RelatedObjects {
    @Override
    public List<JsonValue> list(String apiVersion, String kind, JsonValue selector) {
        return discovery
                .type(apiVersion, kind)
                .map(type -> api.list(type.collection(namespace).with("labelSelector", Selectors.query(selector))))
                .orElse(List.of());
    }
}
