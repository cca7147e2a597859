package dev.pintle.release.internal.storage;

import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The form that a Go type gives to JSON that is read into it and written again. */
@FunctionalInterface
interface JsonShape {
    @Nullable
    Object normalise(JsonValue value);

    /** A field of a struct. */
    record Field(String name, JsonShape shape, boolean omitsEmpty) {}

    static Field always(String name, JsonShape shape) {
        return new Field(name, shape, false);
    }

    static Field optional(String name, JsonShape shape) {
        return new Field(name, shape, true);
    }

    static Field optional(String name) {
        return optional(name, asIs());
    }

    /** For scalars, and lists and maps of any content. */
    static JsonShape asIs() {
        return value -> GoMaps.sorted(value).value();
    }

    static JsonShape orElse(String zero) {
        return value -> value.text().isEmpty() ? zero : value.text();
    }

    static JsonShape listOf(JsonShape item) {
        return value ->
                value.isPresent() ? value.items().stream().map(item::normalise).toList() : null;
    }

    /** The fields in this order and no others. */
    static JsonShape struct(Field... fields) {
        return value -> {
            Map<String, @Nullable Object> out = new LinkedHashMap<>();
            for (Field field : fields) {
                Object content = field.shape().normalise(value.at(field.name()));
                if (!field.omitsEmpty() || !isEmpty(content)) {
                    out.put(field.name(), content);
                }
            }
            return Collections.unmodifiableMap(out);
        };
    }

    static JsonShape orNull(JsonShape struct) {
        return value -> value.isPresent() ? struct.normalise(value) : null;
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null
                || value.equals("")
                || value.equals(false)
                || (value instanceof Number number && number.doubleValue() == 0)
                || (value instanceof List<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> fields && fields.isEmpty());
    }
}
