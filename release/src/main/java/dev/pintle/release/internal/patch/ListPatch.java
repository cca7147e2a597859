package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;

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
        JsonValue fields =
                exists && entries.isEmpty() ? JsonValue.EMPTY : JsonValue.EMPTY.with(name, JsonValues.listOf(entries));
        if (!dropped.isEmpty()) {
            fields = fields.with("$deleteFromPrimitiveList/" + name, JsonValues.listOf(dropped));
        }
        return order.isEmpty() ? fields : fields.with("$setElementOrder/" + name, JsonValues.listOf(order));
    }
}
