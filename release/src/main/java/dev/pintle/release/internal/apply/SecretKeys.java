package dev.pintle.release.internal.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The server moves a Secret's {@code stringData} into its {@code data}, where a key outlives its line in the chart. */
public final class SecretKeys {
    private SecretKeys() {}

    /** The body of an object as the server stores it, which for a Secret is with all its keys in {@code data}. */
    public static JsonValue withEncodedData(ResourceType type, JsonValue body) {
        if (!type.isSecret() || !body.at("stringData").isPresent()) {
            return body;
        }
        Map<String, String> data = body.texts("data");
        body.texts("stringData")
                .forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return body.without("stringData").with("data", data);
    }

    /** A JSON merge patch that removes the keys which the manifest has dropped, if the Secret still has any. */
    static Optional<JsonValue> removalOfDropped(ObjectChange change, JsonValue live) {
        if (!change.target().type().isSecret()) {
            return Optional.empty();
        }
        Set<String> dropped = new TreeSet<>();
        change.earlier()
                .applied()
                .forEach(
                        manifest -> dropped.addAll(manifest.fields("stringData").keySet()));
        change.earlier()
                .attempted()
                .forEach(manifest -> manifest.texts("stringData").forEach((key, text) -> {
                    if (live.text("data", key).equals(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))) {
                        dropped.add(key);
                    }
                }));
        dropped.removeAll(change.target().body().fields("stringData").keySet());
        dropped.removeAll(change.target().body().fields("data").keySet());
        dropped.retainAll(live.fields("data").keySet());
        Map<String, @Nullable Object> removals = new LinkedHashMap<>();
        dropped.forEach(key -> removals.put(key, null));
        return dropped.isEmpty() ? Optional.empty() : Optional.of(JsonValue.EMPTY.with("data", removals));
    }
}
