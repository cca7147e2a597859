package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a failed rollout has really put into a live object. Its manifest may have been refused, or never sent, and
 * removing all that it lists would then remove what the server or somebody else has set.
 */
final class AppliedFields {
    private AppliedFields() {}

    /**
     * The parts of the original that the new manifest lacks, and that have arrived: the release's field manager owns
     * them, or the live object has their values. Missing if there are none.
     *
     * @param owned this value's part of that manager's field set
     */
    static JsonValue of(ThreeWay value, JsonValue owned, MergeSchema schema) {
        if (JsonValues.isObject(value.original()) && (value.modified().isPresent() || schema.isFreeFormMap())) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name : value.original().fields().keySet()) {
                fields.compute(
                        name,
                        (key, none) -> of(value.at(name), owned.at("f:" + name), schema.field(name))
                                .value());
            }
            return fields.isEmpty() ? JsonValue.MISSING : new JsonValue(fields);
        } else if (value.modified().isPresent()) {
            return schema.mergesItems() ? ofItems(value, owned, schema) : JsonValue.MISSING;
        }
        return value.live().isPresent() && (owned.isPresent() || JsonValues.same(value.live(), value.original()))
                ? value.original()
                : JsonValue.MISSING;
    }

    private static JsonValue ofItems(ThreeWay list, JsonValue owned, MergeSchema schema) {
        ItemKeys keys = new ItemKeys(schema);
        Map<ItemKeys.Identity, JsonValue> modified = keys.byIdentity(list.modified());
        Map<ItemKeys.Identity, JsonValue> live = keys.byIdentity(list.live());
        // A field set names an item as k: and the JSON of its key fields.
        Map<List<String>, JsonValue> ownedItems = new HashMap<>();
        owned.fields().keySet().stream()
                .filter(name -> name.startsWith("k:"))
                .forEach(name -> ownedItems.put(keys.keyFieldsOf(Json.read(name.substring(2))), owned.at(name)));
        List<JsonValue> items = new ArrayList<>();
        keys.byIdentity(list.original()).forEach((identity, item) -> {
            JsonValue applied = of(
                    new ThreeWay(
                            item,
                            modified.getOrDefault(identity, JsonValue.MISSING),
                            live.getOrDefault(identity, JsonValue.MISSING)),
                    ownedItems.getOrDefault(identity.fields(), JsonValue.MISSING),
                    schema.item());
            // An item that stays is listed even with nothing to remove, since its repeats are told apart by counting.
            if (JsonValues.isObject(item) && modified.containsKey(identity)) {
                items.add(
                        JsonValues.overlay(keys.keyFieldsOnly(item), applied.isPresent() ? applied : JsonValue.EMPTY));
            } else if (applied.isPresent()) {
                items.add(applied);
            }
        });
        return items.isEmpty() ? JsonValue.MISSING : JsonValues.listOf(items);
    }
}
