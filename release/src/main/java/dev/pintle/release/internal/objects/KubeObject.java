package dev.pintle.release.internal.objects;

import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One object of a manifest.
 *
 * @param body has its namespace filled in, or none if its type has none
 */
public record KubeObject(ResourceType type, JsonValue body) {
    /** What makes two objects the same one. The version is no part of it. */
    public record Key(String group, String kind, String namespace, String name) {}

    public static List<KubeObject> without(List<KubeObject> objects, List<KubeObject> others) {
        Set<Key> unwanted = keysOf(others);
        return objects.stream()
                .filter(object -> !unwanted.contains(object.key()))
                .toList();
    }

    public static Set<Key> keysOf(List<KubeObject> objects) {
        return objects.stream().map(KubeObject::key).collect(Collectors.toSet());
    }

    /** Empty if the server is to generate it. */
    public String name() {
        return body.text("metadata", "name");
    }

    public String namespace() {
        return body.text("metadata", "namespace");
    }

    public Key key() {
        return new Key(type.group(), type.kind(), namespace(), name());
    }

    public RequestPath collection() {
        return type.collection(namespace());
    }

    public RequestPath target() {
        if (name().isEmpty()) {
            throw new OperationFailure("resource name may not be empty");
        }
        return collection().child(name());
    }

    public KubeObject withBody(JsonValue newBody) {
        return new KubeObject(type, newBody);
    }

    /** For messages. */
    @Override
    public String toString() {
        return type.kind() + " \"" + name() + "\" in namespace \"" + namespace() + "\"";
    }
}
