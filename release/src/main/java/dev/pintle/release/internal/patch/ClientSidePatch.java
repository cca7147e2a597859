package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The request that sets whatever the live object has differently from the new manifest, removes what only earlier
 * manifests had, and leaves the rest alone.
 *
 * @param body an empty object if there is nothing to send
 */
public record ClientSidePatch(String contentType, JsonValue body) {
    private static final String JSON_MERGE = "application/merge-patch+json";
    private static final String STRATEGIC_MERGE = "application/strategic-merge-patch+json";

    /**
     * Works out the patch from the manifests and the live object.
     *
     * @param schema empty for a kind whose lists the server can only replace
     * @throws OperationFailure if an item of a list lacks its key
     */
    public static ClientSidePatch of(
            EarlierManifests earlier, JsonValue modified, JsonValue live, Optional<MergeSchema> schema) {
        MergeSchema rules = schema.orElse(MergeSchema.NONE);
        JsonValue owned = FieldManagers.of(live, FieldManagers.HELM).ownedFields();
        Stream<JsonValue> arrived = earlier.attempted().stream()
                .map(manifest -> AppliedFields.of(new ThreeWay(manifest, modified, live), owned, rules))
                .filter(JsonValue::isPresent);
        JsonValue original = Stream.concat(earlier.applied().stream(), arrived)
                .reduce((left, right) -> union(left, right, rules))
                .orElse(JsonValue.EMPTY);
        if (schema.isEmpty()) {
            // Operators write into custom resources, so as in Helm only what the chart has changed is set.
            List<JsonValue> before = earlier.applied().isEmpty() ? List.of(live) : earlier.all();
            return new ClientSidePatch(JSON_MERGE, JsonMerge.threeWay(original, modified, before));
        }
        ThreeWay object = new ThreeWay(original, modified, live);
        return hasAmbiguousKeys(object, rules)
                ? withWholeLists(object, rules)
                : new ClientSidePatch(STRATEGIC_MERGE, ObjectPatch.of(object, rules, false));
    }

    private static JsonValue union(JsonValue left, JsonValue right, MergeSchema schema) {
        return LocalMerge.of(new ThreeWay(JsonValue.MISSING, JsonValues.withoutNullFields(right), left), schema);
    }

    /** Whether a strategic merge patch would take two items for one, and so change or delete the wrong one. */
    private static boolean hasAmbiguousKeys(ThreeWay value, MergeSchema schema) {
        if (JsonValues.isObject(value.modified())) {
            return value.modified().fields().keySet().stream()
                    .anyMatch(name -> hasAmbiguousKeys(value.at(name), schema.field(name)));
        } else if (!schema.mergesItems() || schema.mergeKey().isEmpty()) {
            return false;
        }
        ItemKeys keys = new ItemKeys(schema);
        Map<ItemKeys.Identity, JsonValue> original = keys.byIdentity(value.original());
        Map<ItemKeys.Identity, JsonValue> live = keys.byIdentity(value.live());
        return keys.areAmbiguous(value)
                || keys.byIdentity(value.modified()).entrySet().stream()
                        .anyMatch(item -> hasAmbiguousKeys(
                                new ThreeWay(
                                        original.getOrDefault(item.getKey(), JsonValue.MISSING),
                                        item.getValue(),
                                        live.getOrDefault(item.getKey(), JsonValue.MISSING)),
                                schema.item()));
    }

    /** The lists hold other managers' items too, so the server is to answer with a conflict if those have changed. */
    private static ClientSidePatch withWholeLists(ThreeWay object, MergeSchema schema) {
        JsonValue patch = JsonMerge.twoWay(object.live(), LocalMerge.of(object, schema));
        JsonValue version = object.live().at("metadata", "resourceVersion");
        return new ClientSidePatch(
                JSON_MERGE, patch.fields().isEmpty() ? patch : patch.withAt(version, "metadata", "resourceVersion"));
    }
}
