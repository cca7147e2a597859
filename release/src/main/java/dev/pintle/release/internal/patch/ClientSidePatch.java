package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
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
public record ClientSidePatch(String contentType, Tree body) {
    private static final String JSON_MERGE = "application/merge-patch+json";
    private static final String STRATEGIC_MERGE = "application/strategic-merge-patch+json";

    /**
     * Works out the patch from the manifests and the live object.
     *
     * @param schema empty for a kind whose lists the server can only replace
     * @throws OperationFailure if an item of a list lacks its key
     */
    public static ClientSidePatch of(EarlierManifests earlier, Tree modified, Tree live, Optional<MergeSchema> schema) {
        MergeSchema rules = schema.orElse(MergeSchema.NONE);
        Tree owned = FieldManagers.of(live, FieldManagers.HELM).ownedFields();
        Stream<Tree> arrived = earlier.attempted().stream()
                .map(manifest -> AppliedFields.of(new Versions(manifest, modified, live), owned, rules))
                .filter(Tree::isPresent);
        Tree original = Stream.concat(earlier.applied().stream(), arrived)
                .reduce((left, right) -> union(left, right, rules))
                .orElse(Tree.EMPTY);
        if (schema.isEmpty()) {
            // Operators write into custom resources, so as in Helm only what the chart has changed is set.
            List<Tree> before = earlier.applied().isEmpty() ? List.of(live) : earlier.all();
            return new ClientSidePatch(JSON_MERGE, JsonMerge.threeWay(original, modified, before));
        }
        Versions object = new Versions(original, modified, live);
        return hasAmbiguousKeys(object, rules)
                ? withWholeLists(object, rules)
                : new ClientSidePatch(STRATEGIC_MERGE, ObjectPatch.of(object, rules, false));
    }

    private static Tree union(Tree left, Tree right, MergeSchema schema) {
        return LocalMerge.of(new Versions(Tree.MISSING, Values.withoutNullFields(right), left), schema);
    }

    /** Whether a strategic merge patch would take two items for one, and so change or delete the wrong one. */
    private static boolean hasAmbiguousKeys(Versions value, MergeSchema schema) {
        if (Values.isObject(value.modified())) {
            return value.modified().fields().keySet().stream()
                    .anyMatch(name -> hasAmbiguousKeys(value.at(name), schema.field(name)));
        } else if (!schema.mergesItems() || schema.mergeKey().isEmpty()) {
            return false;
        }
        ItemKeys keys = new ItemKeys(schema);
        Map<ItemKeys.Identity, Tree> original = keys.byIdentity(value.original());
        Map<ItemKeys.Identity, Tree> live = keys.byIdentity(value.live());
        return keys.areAmbiguous(value)
                || keys.byIdentity(value.modified()).entrySet().stream()
                        .anyMatch(item -> hasAmbiguousKeys(
                                new Versions(
                                        original.getOrDefault(item.getKey(), Tree.MISSING),
                                        item.getValue(),
                                        live.getOrDefault(item.getKey(), Tree.MISSING)),
                                schema.item()));
    }

    /** The lists hold other managers' items too, so the server is to answer with a conflict if those have changed. */
    private static ClientSidePatch withWholeLists(Versions object, MergeSchema schema) {
        Tree patch = JsonMerge.twoWay(object.live(), LocalMerge.of(object, schema));
        Tree version = object.live().at("metadata", "resourceVersion");
        return new ClientSidePatch(
                JSON_MERGE, patch.fields().isEmpty() ? patch : patch.withAt(version, "metadata", "resourceVersion"));
    }
}
