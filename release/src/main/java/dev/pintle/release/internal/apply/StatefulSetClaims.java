package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A StatefulSet with the retention policy {@code whenDeleted: Delete} owns its claims, and takes them with it. */
public final class StatefulSetClaims {
    private static final String[] WHEN_DELETED = {"spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted"};

    private static final String DETACHING = "pintle.dev/keeps-claims";

    /** A controller that has not answered by then is not going to take the claims again either. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private StatefulSetClaims() {}

    /** A run that was killed while it detached them may have left the policy changed, and some claims still owned. */
    public static boolean mayOwnClaims(KubeObject live) {
        return live.type().isStatefulSet()
                && (live.body().text(WHEN_DELETED).equals("Delete")
                        || live.body().at("metadata", "annotations", DETACHING).isPresent());
    }

    /** Makes the claims outlive the live object, and returns them. Any other object has none. */
    public static List<KubeObject> detachFrom(KubeObject live, ApiClient api) {
        if (!mayOwnClaims(live)) {
            return List.of();
        }

        String uid = live.body().text("metadata", "uid");
        List<KubeObject> claims = api.list(ResourceType.CLAIM.collection(live.namespace())).stream()
                .filter(claim -> claim.items("metadata", "ownerReferences").stream()
                        .anyMatch(owner -> owner.text("uid").equals(uid)))
                .map(claim -> new KubeObject(
                        ResourceType.CLAIM, claim.with("apiVersion", "v1").with("kind", ResourceType.CLAIM.kind())))
                .toList();
        long generation = patch(
                        live,
                        JsonValue.EMPTY
                                .withAt("Retain", WHEN_DELETED)
                                .withAt("true", "metadata", "annotations", DETACHING),
                        api)
                .at("metadata", "generation")
                .numberOr(0);
        // Until it has seen the new policy, the controller would make the set their owner again.
        Deadline.after(PATIENCE)
                .poll(
                        Duration.ofSeconds(1),
                        () -> api.get(live.target())
                                        .at("status", "observedGeneration")
                                        .numberOr(0)
                                >= generation);
        // The controller lets go only of the claims whose pods exist.
        JsonValue release =
                JsonValue.EMPTY.withAt(List.of(Map.of("uid", uid, "$patch", "delete")), "metadata", "ownerReferences");
        claims.forEach(claim -> patch(claim, release, api));
        return claims;
    }

    private static JsonValue patch(KubeObject object, JsonValue patch, ApiClient api) {
        return api.patch(
                        object.target().with("fieldManager", FieldManagers.HELM),
                        "application/strategic-merge-patch+json",
                        patch)
                .object();
    }
}
