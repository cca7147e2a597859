package dev.pintle.release.internal.diff;

import dev.pintle.release.internal.apply.SecretKeys;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Optional;

/** Shows two states of an object as the server stores it. */
public final class LiveStates {
    private LiveStates() {}

    /**
     * Empty if they are alike. Each side has the fields that differ and those of the manifest. The rest is left out, as
     * noise, and since another tool's annotation may hold a copy of a Secret.
     */
    public static Optional<ObjectPair> pair(JsonValue before, JsonValue after, KubeObject manifest) {
        JsonValue left = comparable(before);
        JsonValue right = comparable(after);
        JsonValue declared = fieldsOf(manifest);
        return left.equals(right)
                ? Optional.empty()
                : Optional.of(new ObjectPair(
                        Document.of(ManifestProjection.relevant(left, right, declared)),
                        Document.of(ManifestProjection.relevant(right, left, declared))));
    }

    /** The fields that the manifest sets in the stored object. */
    static JsonValue fieldsOf(KubeObject manifest) {
        return ManifestProjection.withoutNulls(SecretKeys.withEncodedData(manifest.type(), manifest.body()));
    }

    /** Without the status, and without the bookkeeping that any write changes. */
    static JsonValue comparable(JsonValue object) {
        JsonValue metadata = object.at("metadata");
        JsonValue annotations = metadata.at("annotations")
                .without(SecretMask.LAST_APPLIED)
                .without("deployment.kubernetes.io/revision")
                .without("deprecated.daemonset.template.generation");
        return ManifestProjection.withoutNulls(object.without("status")
                .with(
                        "metadata",
                        metadata.without("managedFields")
                                .without("resourceVersion")
                                .without("generation")
                                .with("annotations", annotations)));
    }
}
