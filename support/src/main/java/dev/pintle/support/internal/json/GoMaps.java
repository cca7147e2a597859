package dev.pintle.support.internal.json;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What happens to free-form JSON when Helm reads it into maps and writes it again. */
public final class GoMaps {
    /** Go compares the bytes of UTF-8. */
    public static final Comparator<String> KEY_ORDER = Comparator.comparing(GoString::of);

    private GoMaps() {}

    /** A copy with sorted keys at every depth. */
    public static JsonValue sorted(JsonValue tree) {
        return new JsonValue(copy(tree.value(), number -> number));
    }

    /** A copy in which every number is a float, as in values that come from a release record. */
    public static JsonValue withFloats(JsonValue tree) {
        return new JsonValue(copy(tree.value(), Number::doubleValue));
    }

    private static @Nullable Object copy(@Nullable Object value, UnaryOperator<Number> numbers) {
        if (value instanceof Map<?, ?>) {
            Map<String, @Nullable Object> fields = new JsonValue(value).fields();
            Map<String, @Nullable Object> sorted = new LinkedHashMap<>();
            fields.keySet().stream().sorted(KEY_ORDER).forEach(key -> sorted.put(key, copy(fields.get(key), numbers)));
            return Collections.unmodifiableMap(sorted);
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> copy(item, numbers)).toList();
        }
        return value instanceof Number number ? numbers.apply(number) : value;
    }
}
