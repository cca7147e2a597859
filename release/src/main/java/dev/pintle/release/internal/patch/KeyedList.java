package dev.pintle.release.internal.patch;

import dev.pintle.release.internal.patch.ObjectPatch.ListPatch;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Patches a list of objects that one field identifies, such as containers by name. No two items may share that key. */
final class KeyedList {
    private final MergeSchema schema;
    private final ItemKeys keys;

    KeyedList(MergeSchema schema) {
        this.schema = schema;
        this.keys = new ItemKeys(schema);
    }

    ListPatch patch(ThreeWay list) {
        boolean nothingToMergeWith = list.live().items().isEmpty();
        if (nothingToMergeWith && removals(list).isEmpty()) {
            return new ListPatch(list.modified().items(), List.of(), List.of());
        }
        List<JsonValue> entries = entries(list);
        boolean upToDate = entries.isEmpty() && keysOf(list.live()).equals(keysOf(list.modified()));
        List<JsonValue> order =
                list.modified().items().stream().map(this::keyOnly).toList();
        return new ListPatch(entries, List.of(), upToDate ? List.of() : order);
    }

    private List<JsonValue> removals(ThreeWay list) {
        return list.original().items().isEmpty() ? List.of() : entries(list.removalsOnly());
    }

    /** Additions and changes in the manifest's order, then deletions by key. */
    private List<JsonValue> entries(ThreeWay list) {
        Map<String, JsonValue> live = byKey(list.live());
        Map<String, JsonValue> modified = byKey(list.modified());
        Map<String, JsonValue> original = byKey(list.original());
        List<JsonValue> entries = new ArrayList<>();
        modified.forEach((key, item) -> entry(new ThreeWay(
                        original.getOrDefault(key, JsonValue.MISSING), item, live.getOrDefault(key, JsonValue.MISSING)))
                .ifPresent(entries::add));
        new TreeMap<>(original).forEach((key, item) -> {
            if (!modified.containsKey(key)) {
                entries.add(keyOnly(item).with("$patch", "delete"));
            }
        });
        return entries;
    }

    private Optional<JsonValue> entry(ThreeWay item) {
        if (!item.live().isPresent()) {
            return Optional.of(ObjectPatch.ofAbsent(item, schema.item(), schema.retainsKeys()));
        }
        JsonValue patch = ObjectPatch.of(item, schema.item(), schema.retainsKeys());
        return patch.fields().isEmpty()
                ? Optional.empty()
                : Optional.of(patch.with(schema.mergeKey(), item.modified().at(schema.mergeKey())));
    }

    private Map<String, JsonValue> byKey(JsonValue list) {
        Map<String, JsonValue> items = new LinkedHashMap<>();
        list.items().forEach(item -> items.put(keys.mergeKeyOf(item), item));
        return items;
    }

    private JsonValue keyOnly(JsonValue item) {
        return JsonValue.EMPTY.with(schema.mergeKey(), item.at(schema.mergeKey()));
    }

    private List<String> keysOf(JsonValue list) {
        return list.items().stream().map(keys::mergeKeyOf).toList();
    }
}
