package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.DryRunWriter;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides whether an object with a change that cannot be made in place may be deleted and created again. */
final class Recreation {
    private Recreation() {}

    static boolean isSafe(ObjectChange change, DryRunWriter writer) {
        return losesNothing(change) && canBeCreated(change, writer);
    }

    /** A custom resource may stand for a database or a cloud disk, which its operator would delete with it. */
    private static boolean losesNothing(ObjectChange change) {
        ResourceType type = change.target().type();
        return type.isBuiltIn()
                && !type.holdsData()
                && !ResourcePolicy.saysKeep(change.live())
                && !ResourcePolicy.saysKeep(change.target().body())
                && !hasEphemeralStorage(change)
                && holdsOnlyKeysOfTheChart(change);
    }

    /** Nothing makes the volumes of a bare pod again. */
    private static boolean hasEphemeralStorage(ObjectChange change) {
        return change.target().type().isPod()
                && change.live().items("spec", "volumes").stream()
                        .anyMatch(volume -> volume.at("ephemeral").isPresent());
    }

    /** A controller or a person may have stored a key or a certificate in a Secret or a ConfigMap. */
    private static boolean holdsOnlyKeysOfTheChart(ObjectChange change) {
        Set<String> foreign = keysOf(change.live());
        foreign.removeAll(keysOf(change.target().body()));
        change.earlier().all().forEach(manifest -> foreign.removeAll(keysOf(manifest)));
        return foreign.isEmpty();
    }

    private static Set<String> keysOf(JsonValue object) {
        Set<String> keys = new HashSet<>();
        List.of("data", "stringData", "binaryData")
                .forEach(field -> keys.addAll(object.fields(field).keySet()));
        return keys;
    }

    private static boolean canBeCreated(ObjectChange change, DryRunWriter writer) {
        try {
            writer.createBesideNamesake(change.target());
            return true;
        } catch (ApiFailure e) {
            // A Service still holds its own ports and addresses.
            return !e.causes().isEmpty() && e.causes().stream().allMatch(Refusals::isAboutAllocation);
        }
    }
}
