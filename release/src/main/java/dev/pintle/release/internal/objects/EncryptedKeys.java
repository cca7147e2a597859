package dev.pintle.release.internal.objects;

import dev.pintle.chart.Values;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Which of the values in release records came from an encrypted file. A record holds the plain text, and lists their keys. Thread-safe. */
final class EncryptedKeys {
    private final List<Values> given = new CopyOnWriteArrayList<>();
    private final List<JsonValue> records = new CopyOnWriteArrayList<>();

    void add(Values values) {
        given.add(values);
    }

    void add(JsonValue record) {
        records.add(record);
    }

    /** A key that one record lists counts in all, since Helm drops the list when it rewrites a record. */
    Set<String> texts() {
        Set<String> texts = new HashSet<>();
        given.forEach(values -> texts.addAll(RenderAccess.decryptedTexts(values)));
        Set<String> keys = records.stream()
                .flatMap(record -> record.items(RecordFormat.ENCRYPTED_KEYS).stream())
                .map(JsonValue::text)
                .collect(Collectors.toSet());
        for (JsonValue record : keys.isEmpty() ? List.<JsonValue>of() : records) {
            forEachScalar("", record.at("config"), (key, text) -> {
                if (keys.contains(key)) {
                    texts.add(text);
                }
            });
        }
        return texts;
    }

    /** The keys, such as {@code /db/password}, under which these values have a text that was encrypted. */
    List<String> keysIn(JsonValue config) {
        Set<String> texts = texts();
        List<String> keys = new ArrayList<>();
        forEachScalar("", texts.isEmpty() ? JsonValue.MISSING : config, (key, text) -> {
            if (texts.contains(text)) {
                keys.add(key);
            }
        });
        return keys;
    }

    private static void forEachScalar(String key, JsonValue value, BiConsumer<String, String> action) {
        value.fields().keySet().forEach(name -> forEachScalar(key + "/" + name, value.at(name), action));
        List<JsonValue> items = value.items();
        for (int i = 0; i < items.size(); i++) {
            forEachScalar(key + "/" + i, items.get(i), action);
        }
        if (value.value() instanceof String || value.value() instanceof Number) {
            action.accept(key, JsonValues.text(value));
        }
    }
}
