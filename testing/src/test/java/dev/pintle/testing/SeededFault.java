package dev.pintle.testing;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object with one field misspelt, or with a value of another type. */
record SeededFault(JsonValue object, String description) {
    private record Field(Map<String, @Nullable Object> map, String key, String path) {}

    static SeededFault in(JsonValue original, Random random) {
        JsonValue copy = Json.read(Json.write(original));
        List<Field> fields = new ArrayList<>();
        collect(copy, "", fields);
        Field field = fields.get(random.nextInt(fields.size()));
        Object value = field.map().remove(field.key());
        if (random.nextBoolean()) {
            String typo = misspelt(field.key(), random);
            field.map().put(typo, value);
            return new SeededFault(copy, field.path() + " as " + typo);
        }
        List<Object> others = Stream.of("text", 7L, true, List.of("item"), Map.of("key", "value"))
                .filter(other -> !typeOf(other).equals(typeOf(value)))
                .toList();
        Object other = others.get(random.nextInt(others.size()));
        field.map().put(field.key(), other);
        return new SeededFault(copy, field.path() + " = " + other);
    }

    /** The kind and its version stay, since they say where the object is sent. */
    private static void collect(JsonValue value, String path, List<Field> fields) {
        value.items().forEach(item -> collect(item, path + "[]", fields));
        for (String key : value.fields().keySet()) {
            if (key.length() > 1 && !(path + key).matches("kind|apiVersion")) {
                fields.add(new Field(value.fields(), key, path + "." + key));
                collect(value.at(key), path + "." + key, fields);
            }
        }
    }

    /** Swaps, drops or doubles a letter. */
    private static String misspelt(String key, Random random) {
        int at = random.nextInt(key.length() - 1);
        StringBuilder typo = new StringBuilder(key);
        return (switch (random.nextInt(3)) {
                    case 0 -> typo.deleteCharAt(at).insert(at + 1, key.charAt(at));
                    case 1 -> typo.deleteCharAt(at);
                    default -> typo.insert(at, key.charAt(at));
                })
                .toString();
    }

    private static String typeOf(@Nullable Object value) {
        return value instanceof Map
                ? "map"
                : value instanceof List
                        ? "list"
                        : value == null ? "null" : value.getClass().getName();
    }
}
