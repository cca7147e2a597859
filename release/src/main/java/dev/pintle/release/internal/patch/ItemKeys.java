package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the items of a merged list apart. A strategic merge patch knows an item by one field, the merge key, although
 * its identity may have more: a port is its number and its protocol.
 */
record ItemKeys(MergeSchema list) {
    /** Items that are equal in all key fields, such as a variable that is set twice, are counted. */
    record Identity(List<String> fields, int occurrence) {}

    String mergeKeyOf(JsonValue item) {
        if (!item.fields().containsKey(list.mergeKey())) {
            throw new OperationFailure(
                    "map: " + JsonValues.text(item) + " does not contain declared merge key: " + list.mergeKey());
        }
        return JsonValues.text(item.at(list.mergeKey()));
    }

    JsonValue keyFieldsOnly(JsonValue item) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(item.fields());
        fields.keySet().retainAll(list.keyFields());
        return new JsonValue(fields);
    }

    /** In the order of the list. */
    Map<Identity, JsonValue> byIdentity(JsonValue items) {
        Map<List<String>, Integer> counts = new HashMap<>();
        Map<Identity, JsonValue> found = new LinkedHashMap<>();
        for (JsonValue item : items.items()) {
            List<String> fields = keyFieldsOf(item);
            found.put(new Identity(fields, counts.merge(fields, 1, Integer::sum)), item);
        }
        return found;
    }

    /** Whether one merge key stands for two different items, within a version of the list or across them. */
    boolean areAmbiguous(ThreeWay versions) {
        Set<Identity> identities = new HashSet<>();
        Set<String> mergeKeys = new HashSet<>();
        for (JsonValue items : List.of(versions.original(), versions.modified(), versions.live())) {
            byIdentity(items).forEach((identity, item) -> {
                identities.add(identity);
                mergeKeys.add(JsonValues.text(item.at(list.mergeKey())));
            });
        }
        return identities.size() > mergeKeys.size();
    }

    /** A plain value is its own key. A key field that is left out or empty has the server's default. */
    List<String> keyFieldsOf(JsonValue item) {
        if (list.mergeKey().isEmpty()) {
            return List.of(JsonValues.text(item));
        }
        return list.keyFields().stream()
                .map(name -> item.at(name).isPresent() && !item.at(name).equals(new JsonValue(""))
                        ? item.at(name)
                        : list.item().field(name).defaultValue())
                .map(JsonValues::text)
                .toList();
    }
}
