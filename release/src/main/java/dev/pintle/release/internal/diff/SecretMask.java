package dev.pintle.release.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each value of a Secret by its size and by whether it differs from the other side's. The YAML is written
 * anew, so no comment, anchor or odd style can carry a value past the mask.
 */
final class SecretMask {
    /** Where kubectl keeps a copy of the whole object. */
    static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private final JsonValue other;
    private final String markOfChange;

    private SecretMask(@Nullable Document other, String markOfChange) {
        this.other = ObjectPair.bodyOf(other);
        this.markOfChange = markOfChange;
    }

    /** Any other kind is left as it is. */
    static ObjectPair over(ObjectPair pair) {
        return pair.latest().body().text("kind").equals("Secret")
                ? new ObjectPair(
                        new SecretMask(pair.after(), "--------").cover(pair.before()),
                        new SecretMask(pair.before(), "++++++++").cover(pair.after()),
                        pair.kept())
                : pair;
    }

    private @Nullable Document cover(@Nullable Document secret) {
        if (secret == null) {
            return null;
        }
        JsonValue body = secret.body();
        for (String field : List.of("data", "stringData")) {
            body = body.at(field).isPresent() ? body.with(field, coverAll(body, field)) : body;
        }
        JsonValue metadata = body.at("metadata");
        if (metadata.at("annotations", LAST_APPLIED).isPresent()) {
            String mask = mask(body, "metadata", "annotations", LAST_APPLIED);
            body = body.with(
                    "metadata",
                    metadata.with("annotations", metadata.at("annotations").with(LAST_APPLIED, mask)));
        }
        return secret.withBody(body);
    }

    /** A template that forgets the key leaves a bare value here, which is no less secret. */
    private Object coverAll(JsonValue body, String field) {
        if (!(body.at(field).value() instanceof Map)) {
            return mask(body, field);
        }
        Map<String, String> masks = new LinkedHashMap<>();
        body.fields(field).keySet().forEach(key -> masks.put(key, mask(body, field, key)));
        return masks;
    }

    private String mask(JsonValue body, String... path) {
        JsonValue value = body.at(path);
        String text = value.value() instanceof String string ? string : value.isPresent() ? Json.write(value) : "";
        int size =
                path[0].equals("data") ? text.replaceAll("[=\\s]", "").length() * 3 / 4 : text.getBytes(UTF_8).length;
        return (value.equals(other.at(path)) ? "REDACTED" : markOfChange) + " # (" + size + " bytes)";
    }
}
