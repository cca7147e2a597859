package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The field that tells the items of a list apart. It is guessed from the items, so that it needs no schema. */
record ListKey(List<String> path) {
    private static final List<ListKey> USUAL = Stream.of(
                    "name",
                    "metadata.name",
                    "mountPath",
                    "containerPort",
                    "port",
                    "host",
                    "path",
                    "key",
                    "type",
                    "ip",
                    "topologyKey")
            .map(field -> new ListKey(List.of(field.split("\\.", -1))))
            .toList();

    /** The first usual key that every item of both lists has, and that no two items of one list share. */
    static Optional<ListKey> of(JsonValue one, JsonValue other) {
        return USUAL.stream().filter(key -> key.fits(one) && key.fits(other)).findFirst();
    }

    /** In the order of the list. */
    Map<String, JsonValue> itemsOf(JsonValue list) {
        Map<String, JsonValue> items = new LinkedHashMap<>();
        for (JsonValue item : list.items()) {
            JsonValue key = item.at(path.toArray(String[]::new));
            if (key.value() instanceof String || key.value() instanceof Number) {
                items.put(JsonValues.text(key), item);
            }
        }
        return items;
    }

    /** The subscript by which the API server would name the item that has this key and this place. */
    String locator(String key, int index) {
        return path.size() == 1 ? "[" + path.get(0) + "=\"" + key + "\"]" : "[" + index + "]";
    }

    private boolean fits(JsonValue list) {
        return itemsOf(list).size() == list.items().size();
    }
}
