package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a value becomes when it is written as JSON and read as YAML, as Helm does before it writes YAML. Most of a value
 * comes back as it went, so only the other parts make the trip.
 */
final class JsonRoundTrip {
    /** Past this depth or weight a value may be a cycle or a bomb. It then goes whole through the writer and reader. */
    private static final int MAX_DEPTH = 64;

    private static final int MAX_WEIGHT = 4 << 20;
    private static final int WEIGHT_OF_A_VALUE = 16;

    /** YAML takes keys of 1,024 characters, and JSON may spend six on one. */
    private static final int MAX_KEY_LENGTH = 160;

    private static final double EXACT_INTEGERS = 1e15;

    private long weight;

    private JsonRoundTrip() {}

    static @Nullable Object of(@Nullable Object value) {
        try {
            return new JsonRoundTrip().inParts(value, 0);
        } catch (GoError | LimitExceeded e) {
            // This also words a fault as Helm does, by its place in the whole text.
            return whole(value);
        }
    }

    static @Nullable Object whole(@Nullable Object value) {
        return Yaml.readTyped(JsonWriter.compact(value), null);
    }

    private @Nullable Object inParts(@Nullable Object value, int depth) {
        weight += WEIGHT_OF_A_VALUE + (value instanceof String text ? text.length() : 0);
        if (depth > MAX_DEPTH || weight > MAX_WEIGHT) {
            throw new GoError("too large to take apart");
        } else if (GoValues.isNil(value)) {
            return null;
        } else if (value instanceof Boolean || (value instanceof String text && isPlain(text))) {
            return value;
        } else if (value instanceof Double number && number == Math.rint(number) && Math.abs(number) < EXACT_INTEGERS) {
            return Int.of(number.longValue());
        } else if (value instanceof Dict dict) {
            return map(dict, depth);
        } else if (value instanceof Slice slice && slice.bytes() == null) {
            List<@Nullable Object> items = new ArrayList<>(slice.size());
            slice.items().forEach(item -> items.add(inParts(item, depth + 1)));
            return Slice.of(items);
        }
        String json = JsonWriter.compact(value);
        weight += json.length();
        return Yaml.readTyped(json, null);
    }

    private Dict map(Dict dict, int depth) {
        Dict result = new Dict();
        for (String key : dict.sortedKeys()) {
            if (key.length() > MAX_KEY_LENGTH || !isPlain(key)) {
                throw new GoError("the key may change");
            }
            weight += key.length();
            result.put(key, inParts(dict.get(key), depth + 1));
        }
        return result;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > '~' || (c < ' ' && c != '\n')) {
                return false;
            }
        }
        return true;
    }
}
