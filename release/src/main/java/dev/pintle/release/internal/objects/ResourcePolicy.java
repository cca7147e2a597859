package dev.pintle.release.internal.objects;

import dev.pintle.support.internal.json.JsonValue;

/** The annotation {@code helm.sh/resource-policy}, on a live object or in a manifest. */
public final class ResourcePolicy {
    private ResourcePolicy() {}

    public static boolean isSet(JsonValue object) {
        return of(object).isPresent();
    }

    public static boolean saysKeep(JsonValue object) {
        return of(object).text().strip().equalsIgnoreCase("keep");
    }

    private static JsonValue of(JsonValue object) {
        return object.at("metadata", "annotations", "helm.sh/resource-policy");
    }
}
