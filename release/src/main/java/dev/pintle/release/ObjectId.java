package dev.pintle.release;

import dev.pintle.support.internal.json.JsonValue;

/**
 * Names a Kubernetes object.
 *
 * @param namespace empty if the object has none, or if its manifest does not say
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
