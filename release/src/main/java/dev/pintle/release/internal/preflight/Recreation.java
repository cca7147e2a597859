package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.DryRunWriter;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.SecretKeys;
import dev.pintle.release.internal.apply.StatefulSetClaims;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether an object with a change that cannot be made in place may be deleted and created again. */
record Recreation(ApiClient api, DryRunWriter writer) {
    private static final int OWNERS_PER_PAGE = 1000;

    boolean isSafe(ObjectChange change) {
        return losesNothing(change) && canBeCreated(change) && !mayOwnData(change);
    }

    /** A custom resource may stand for a database or a cloud disk, which its operator would delete with it. */
    private static boolean losesNothing(ObjectChange change) {
        ResourceType type = change.target().type();
        return type.isBuiltIn()
                && !type.holdsData()
                && !ResourcePolicy.saysKeep(change.live())
                && !ResourcePolicy.saysKeep(change.target().body())
                && holdsOnlyWhatManifestsHave(change);
    }

    /** A controller or a person may have stored a key in a Secret or a ConfigMap. What a manifest has, a rollback brings back. */
    private static boolean holdsOnlyWhatManifestsHave(ObjectChange change) {
        Set<Map.Entry<String, String>> foreign = entriesOf(change.live());
        Stream.concat(Stream.of(change.target().body()), change.earlier().all().stream())
                .forEach(manifest -> foreign.removeAll(
                        entriesOf(SecretKeys.withEncodedData(change.target().type(), manifest))));
        return foreign.isEmpty();
    }

    private static Set<Map.Entry<String, String>> entriesOf(JsonValue object) {
        Set<Map.Entry<String, String>> entries =
                new HashSet<>(object.texts("data").entrySet());
        entries.addAll(object.texts("binaryData").entrySet());
        return entries;
    }

    boolean canBeCreated(ObjectChange change) {
        try {
            writer.createBesideNamesake(ServiceAddresses.withoutHeld(change));
            return true;
        } catch (ApiFailure e) {
            return false;
        }
    }

    /** The garbage collector deletes what an object owns. The claims of a StatefulSet are set free first. */
    private boolean mayOwnData(ObjectChange change) {
        String uid = change.live().text("metadata", "uid");
        Set<String> owners = new HashSet<>();
        try {
            for (ResourceType type : List.of(ResourceType.CLAIM, ResourceType.SECRET, ResourceType.CONFIG_MAP)) {
                if (!(type.equals(ResourceType.CLAIM)
                        && StatefulSetClaims.mayOwnClaims(change.target().withBody(change.live())))) {
                    api.list(
                            type.collection(change.target().namespace()),
                            ApiClient.METADATA_LIST,
                            OWNERS_PER_PAGE,
                            object -> object.items("metadata", "ownerReferences")
                                    .forEach(owner -> owners.add(owner.text("uid"))));
                }
            }
        } catch (ApiFailure e) {
            return true;
        }
        return owners.contains(uid);
    }
}
