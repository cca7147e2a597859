package dev.pintle.release.internal.diff;

import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at a live object through the fields of its manifest. The items of lists match by name, or else by position. */
final class ManifestProjection {
    /** The server does not store these in most built-in types. */
    private static final Set<Object> ZEROS = Set.of("", false, 0L, List.of(), Map.of());

    private ManifestProjection() {}

    /** Leaves out what the manifest does not mention, unless it differs from the other side. */
    static JsonValue relevant(JsonValue side, JsonValue other, JsonValue manifest) {
        Map<String, JsonValue> others = parts(other);
        Map<String, JsonValue> declared = parts(manifest);
        Map<String, JsonValue> kept = new LinkedHashMap<>();
        parts(side).forEach((key, part) -> {
            JsonValue otherPart = others.getOrDefault(key, JsonValue.MISSING);
            if (declared.containsKey(key) || !part.equals(otherPart)) {
                kept.put(key, relevant(part, otherPart, declared.getOrDefault(key, JsonValue.MISSING)));
            }
        });
        return withParts(side, kept);
    }

    /**
     * The live object with the manifest's fields put back.
     *
     * @param stored the manifest as the server would store it, which supplies the values
     */
    static JsonValue restored(JsonValue live, JsonValue manifest, JsonValue stored) {
        Map<String, JsonValue> declared = parts(manifest);
        if (declared.isEmpty() || parts(live).isEmpty()) {
            boolean saysNothing = live.isPresent()
                    ? manifest.equals(JsonValue.EMPTY)
                    : manifest.value() != null && ZEROS.contains(manifest.value());
            return saysNothing ? live : stored;
        }
        Map<String, JsonValue> values = parts(stored);
        Map<String, JsonValue> result = parts(live);
        if (manifest.items().stream().anyMatch(item -> item.text("name").isEmpty())) {
            // Nobody else can have a share in a list whose items have no names.
            result.keySet().retainAll(declared.keySet());
        }
        declared.forEach((key, part) -> result.put(
                key,
                restored(
                        result.getOrDefault(key, JsonValue.MISSING),
                        part,
                        values.getOrDefault(key, JsonValue.MISSING))));
        return withParts(live, result);
    }

    /** A null sets no field. */
    static JsonValue withoutNulls(JsonValue tree) {
        Map<String, JsonValue> parts = parts(tree);
        parts.replaceAll((key, part) -> withoutNulls(part));
        return withParts(tree, parts);
    }

    private static Map<String, JsonValue> parts(JsonValue tree) {
        Map<String, JsonValue> parts = new LinkedHashMap<>();
        tree.fields().forEach((name, value) -> parts.put(name, new JsonValue(value)));
        Map<String, Integer> seen = new HashMap<>();
        for (JsonValue item : tree.items()) {
            parts.put(item.text("name") + "#" + seen.merge(item.text("name"), 1, Integer::sum), item);
        }
        return parts;
    }

    private static JsonValue withParts(JsonValue shape, Map<String, JsonValue> parts) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        parts.forEach((key, part) -> {
            if (part.isPresent() || shape.value() instanceof List) {
                values.put(key, part.value());
            }
        });
        return shape.value() instanceof List
                ? new JsonValue(new ArrayList<@Nullable Object>(values.values()))
                : shape.value() instanceof Map ? new JsonValue(values) : shape;
    }
}
