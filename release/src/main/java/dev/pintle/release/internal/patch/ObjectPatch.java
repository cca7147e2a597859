package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The strategic merge patch of one object. */
final class ObjectPatch {
    /**
     * What a patch says about one merged list.
     *
     * @param entries items to add, change or delete
     * @param dropped scalars to delete, which have no room for a directive of their own
     * @param order the manifest's items in its order, or nothing to leave the order to the server
     */
    record ListPatch(List<JsonValue> entries, List<JsonValue> dropped, List<JsonValue> order) {
        /** A list that the cluster lacks is sent even when it is empty. */
        JsonValue asFields(String name, boolean exists) {
            JsonValue fields = exists && entries.isEmpty()
                    ? JsonValue.EMPTY
                    : JsonValue.EMPTY.with(name, JsonValues.listOf(entries));
            if (!dropped.isEmpty()) {
                fields = fields.with("$deleteFromPrimitiveList/" + name, JsonValues.listOf(dropped));
            }
            return order.isEmpty() ? fields : fields.with("$setElementOrder/" + name, JsonValues.listOf(order));
        }
    }

    private ObjectPatch() {}

    static JsonValue of(ThreeWay given, MergeSchema schema, boolean retainKeys) {
        ThreeWay object = given.withSharedMapsEmptied(schema);
        Map<String, @Nullable Object> patch = new LinkedHashMap<>();
        Set<String> wanted = object.modified().fields().keySet();
        for (String name : wanted) {
            patch.putAll(ofField(object, name, schema).fields());
        }
        object.original().fields().keySet().stream()
                .filter(name -> !wanted.contains(name))
                .forEach(name -> patch.put(name, null));
        if (retainKeys && (!patch.isEmpty() || !wanted.containsAll(namesWithValues(object.live())))) {
            List<String> retained = namesWithValues(object.modified());
            if (!retained.isEmpty()) {
                patch.put("$retainKeys", retained);
            }
        }
        return new JsonValue(patch);
    }

    /** For an object that the cluster lacks. Helm still spells out what the manifest dropped from it. */
    static JsonValue ofAbsent(ThreeWay object, MergeSchema schema, boolean retainKeys) {
        boolean dropsNothing = !JsonValues.isObject(object.original())
                || of(object.removalsOnly(), schema, retainKeys).fields().isEmpty();
        return dropsNothing ? object.modified() : of(object, schema, retainKeys);
    }

    /** What one field adds to its owner's patch: itself, directives about it, or nothing. */
    private static JsonValue ofField(ThreeWay owner, String name, MergeSchema ownerSchema) {
        ThreeWay field = owner.at(name);
        MergeSchema schema = ownerSchema.field(name);
        if (JsonValues.isObject(field.modified())) {
            return ofObjectField(name, field, schema);
        }
        if (JsonValues.isList(field.modified()) && schema.mergesItems()) {
            ListPatch list = schema.mergeKey().isEmpty() ? ScalarList.patch(field) : new KeyedList(schema).patch(field);
            return list.asFields(name, JsonValues.isList(field.live()));
        }
        boolean upToDate = owner.live().fields().containsKey(name) && JsonValues.same(field.live(), field.modified());
        return upToDate ? JsonValue.EMPTY : JsonValue.EMPTY.with(name, field.modified());
    }

    private static JsonValue ofObjectField(String name, ThreeWay field, MergeSchema schema) {
        if (schema.isReplacedWhole()) {
            // Helm sends it even when it is unchanged.
            return JsonValue.EMPTY.with(name, field.modified());
        }
        if (!JsonValues.isObject(field.live())) {
            return JsonValue.EMPTY.with(name, ofAbsent(field, schema, schema.retainsKeys()));
        }
        JsonValue patch = of(field, schema, schema.retainsKeys());
        return patch.fields().isEmpty() ? JsonValue.EMPTY : JsonValue.EMPTY.with(name, patch);
    }

    private static List<String> namesWithValues(JsonValue object) {
        return object.fields().keySet().stream()
                .filter(name -> object.at(name).isPresent())
                .sorted()
                .toList();
    }
}
