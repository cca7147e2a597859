package dev.pintle.release.internal.objects;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.function.Consumer;

/** Reads manifests as objects of one cluster, with one namespace as their default, and finds them there.
 *
 * @param secrets where the planners note each revision and live object that they read
 */
public record ClusterReader(
        ApiClient api, Discovery discovery, String namespace, Consumer<String> warnings, KnownSecrets secrets) {
    public ManifestReader manifests() {
        return new ManifestReader(discovery, namespace);
    }

    public Ownership ownership(String release) {
        return new Ownership(release, namespace);
    }

    /**
     * The objects of a stored manifest, as the cluster serves them today.
     *
     * @param whose Helm's words for the manifest, such as {@code release manifest}
     */
    public List<KubeObject> storedObjects(String manifest, String whose) {
        try {
            return manifests().resolveStored(ManifestReader.documents(manifest), warnings);
        } catch (OperationFailure e) {
            throw e.during("unable to build kubernetes objects from " + whose);
        }
    }

    /** The objects of a stored manifest or, if it is malformed, none and a call of the listener with the reason. */
    public List<KubeObject> storedObjectsIfSound(String manifest, Consumer<String> onMalformed) {
        try {
            return manifests().resolveStored(ManifestReader.documents(manifest), gone -> {});
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            onMalformed.accept(e.getMessage());
            return List.of();
        }
    }

    /** The object as it is now, {@link JsonValue#MISSING} if there is none or it has no name yet, or {@link ApiClient#UNREADABLE}. */
    public JsonValue live(KubeObject object) {
        return object.name().isEmpty() ? JsonValue.MISSING : api.findUnlessForbidden(object.target());
    }
}
