package dev.pintle.release.internal.objects;

import dev.pintle.net.internal.json.Tree;

/** The annotation {@code helm.sh/resource-policy}, on a live object or in a manifest. */
public final class ResourcePolicy {
    private ResourcePolicy() {}

    public static boolean isSet(Tree object) {
        return of(object).isPresent();
    }

    public static boolean saysKeep(Tree object) {
        return of(object).text().strip().equalsIgnoreCase("keep");
    }

    private static Tree of(Tree object) {
        return object.at("metadata", "annotations", "helm.sh/resource-policy");
    }
}
