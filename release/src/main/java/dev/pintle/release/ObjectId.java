package dev.pintle.release;

import dev.pintle.support.internal.json.JsonValue;

/**
 * Names a Kubernetes object.
 *
 * @param namespace that of the release if the manifest names none, and empty for a kind that has none. Where no cluster is asked, a
 *     custom kind counts as having one unless the chart defines it
 */
public record ObjectId(String apiVersion, String kind, String namespace, String name) {
    static ObjectId of(JsonValue object) {
        return new ObjectId(
                object.text("apiVersion"),
                object.text("kind"),
                object.text("metadata", "namespace"),
                object.text("metadata", "name"));
    }
}
