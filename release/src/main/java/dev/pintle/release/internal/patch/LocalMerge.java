package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the result of a three-way merge here, where a patch leaves that to the server. */
final class LocalMerge {
    private LocalMerge() {}

    /** The live value, with what the new manifest sets, and without what only the old manifest had. */
    static JsonValue of(ThreeWay value, MergeSchema schema) {
        return merge(value, schema, schema.retainsKeys());
    }

    private static JsonValue merge(ThreeWay value, MergeSchema schema, boolean retainKeys) {
        if (JsonValues.isObject(value.modified()) && !schema.isReplacedWhole()) {
            return mergeFields(value.withSharedMapsEmptied(schema), schema, retainKeys);
        }
        return JsonValues.isList(value.modified()) && schema.mergesItems()
                ? mergeItems(value, schema)
                : value.modified();
    }

    private static JsonValue mergeFields(ThreeWay object, MergeSchema schema, boolean retainKeys) {
        Map<String, @Nullable Object> wanted = object.modified().fields();
        Map<String, @Nullable Object> merged = new LinkedHashMap<>(object.live().fields());
        merged.keySet().removeAll(object.original().fields().keySet());
        if (retainKeys && !wanted.isEmpty()) {
            merged.clear();
        }
        for (String name : wanted.keySet()) {
            merged.compute(
                    name, (key, old) -> of(object.at(name), schema.field(name)).value());
        }
        return new JsonValue(merged);
    }

    /** The manifest's items come in its order. An item that somebody else added stays behind the one that it followed. */
    private static JsonValue mergeItems(ThreeWay list, MergeSchema schema) {
        ItemKeys keys = new ItemKeys(schema);
        Map<ItemKeys.Identity, JsonValue> original = keys.byIdentity(list.original());
        Map<ItemKeys.Identity, JsonValue> modified = keys.byIdentity(list.modified());
        Map<ItemKeys.Identity, JsonValue> live = keys.byIdentity(list.live());

        List<JsonValue> merged = new ArrayList<>();
        Map<ItemKeys.Identity, List<JsonValue>> followers = new HashMap<>();
        List<JsonValue> foreign = merged;
        for (Map.Entry<ItemKeys.Identity, JsonValue> item : live.entrySet()) {
            if (modified.containsKey(item.getKey())) {
                foreign = followers.computeIfAbsent(item.getKey(), identity -> new ArrayList<>());
            } else if (!original.containsKey(item.getKey())) {
                foreign.add(item.getValue());
            }
        }
        modified.forEach((identity, item) -> {
            ThreeWay versions = new ThreeWay(
                    original.getOrDefault(identity, JsonValue.MISSING),
                    item,
                    live.getOrDefault(identity, JsonValue.MISSING));
            merged.add(merge(versions, schema.item(), schema.retainsKeys()));
            merged.addAll(followers.getOrDefault(identity, List.of()));
        });
        return JsonValues.listOf(merged);
    }
}
