package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads from a live object's {@code managedFields} whether Helm's last server-side apply is still in full effect. */
public final class LastApply {
    /** No manager owns what names the object. */
    private static final List<String[]> IDENTITY = List.of(
            new String[] {"apiVersion"}, new String[] {"kind"}, new String[] {"metadata", "name"}, new String[] {
                "metadata", "namespace"
            });

    private LastApply() {}

    /**
     * Whether Helm owns exactly the fields of the manifest, and they have its values. Applying it would then change
     * nothing. False also where only the server can tell, as for a quantity that it spells in another way.
     */
    public static boolean isSameAs(JsonValue manifest, JsonValue live) {
        JsonValue wanted = manifest;
        for (String[] path : IDENTITY) {
            wanted = wanted.withoutAt(path);
        }
        JsonValue owned = FieldManagers.of(live, FieldManagers.HELM).appliedFields(manifest.text("apiVersion"));
        return owned.isPresent() && matches(wanted, live, owned);
    }

    /** The field set has {@code f:name} for a field, {@code k:} and its key for an item, and nothing below what is owned whole. */
    private static boolean matches(JsonValue wanted, JsonValue live, JsonValue owned) {
        Set<String> parts = owned.without(".").fields().keySet();
        if (parts.isEmpty()) {
            return JsonValues.same(wanted, live);
        } else if (JsonValues.isObject(wanted)) {
            return parts.size() == wanted.fields().size()
                    && wanted.fields().keySet().stream()
                            .allMatch(name -> parts.contains("f:" + name)
                                    && matches(wanted.at(name), live.at(name), owned.at("f:" + name)));
        }
        List<JsonValue> wantedItems = wanted.items();
        List<JsonValue> liveItems = live.items();
        if (parts.size() != wantedItems.size()
                || parts.size() != liveItems.size()
                || !parts.stream().allMatch(part -> part.startsWith("k:"))) {
            return false;
        }
        Map<JsonValue, JsonValue> ownedByKey = new HashMap<>();
        parts.forEach(part -> ownedByKey.put(Json.read(part.substring("k:".length())), owned.at(part)));
        Set<String> keyFields = ownedByKey.keySet().iterator().next().fields().keySet();
        return IntStream.range(0, liveItems.size()).allMatch(i -> {
            Map<String, @Nullable Object> key = new HashMap<>(liveItems.get(i).fields());
            key.keySet().retainAll(keyFields);
            JsonValue ofItem = ownedByKey.get(new JsonValue(key));
            return ofItem != null && matches(wantedItems.get(i), liveItems.get(i), ofItem);
        });
    }
}
