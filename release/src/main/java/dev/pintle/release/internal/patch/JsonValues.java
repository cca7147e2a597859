package dev.pintle.release.internal.patch;

import static java.util.stream.Collectors.joining;

import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparing and printing plain JSON values. */
public final class JsonValues {
    private JsonValues() {}

    public static boolean isObject(JsonValue tree) {
        return tree.value() instanceof Map;
    }

    public static boolean isList(JsonValue tree) {
        return tree.value() instanceof List;
    }

    /** Equality as JSON sees it, where 1 and 1.0 are one number. */
    public static boolean same(JsonValue left, JsonValue right) {
        if (isObject(left) && isObject(right)) {
            Set<String> names = left.fields().keySet();
            return names.equals(right.fields().keySet())
                    && names.stream().allMatch(name -> same(left.at(name), right.at(name)));
        }
        if (isList(left) && isList(right)) {
            return sameItems(left.items(), right.items());
        }
        return Objects.equals(plain(left.value()), plain(right.value()));
    }

    /** The value as Go prints it. Helm tells list items apart by this text, and quotes it in errors. */
    public static String text(JsonValue tree) {
        if (isObject(tree)) {
            return tree.fields().keySet().stream()
                    .sorted()
                    .map(name -> name + ":" + text(tree.at(name)))
                    .collect(joining(" ", "map[", "]"));
        }
        if (isList(tree)) {
            return tree.items().stream().map(JsonValues::text).collect(joining(" ", "[", "]"));
        }
        return Objects.toString(plain(tree.value()), "<nil>");
    }

    public static JsonValue listOf(List<JsonValue> items) {
        return new JsonValue(items.stream().map(JsonValue::value).toList());
    }

    /** The fields of both, with objects combined and {@code upper} winning elsewhere. Nulls are kept. */
    static JsonValue overlay(JsonValue lower, JsonValue upper) {
        if (!isObject(lower) || !isObject(upper)) {
            return upper;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(lower.fields());
        for (String name : upper.fields().keySet()) {
            fields.put(name, overlay(lower.at(name), upper.at(name)).value());
        }
        return new JsonValue(fields);
    }

    /** At any depth, and in the items of lists too. */
    static JsonValue withoutNullFields(JsonValue value) {
        if (isList(value)) {
            return listOf(
                    value.items().stream().map(JsonValues::withoutNullFields).toList());
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        value.fields().keySet().stream()
                .filter(name -> value.at(name).isPresent())
                .forEach(name ->
                        fields.put(name, withoutNullFields(value.at(name)).value()));
        return isObject(value) ? new JsonValue(fields) : value;
    }

    private static boolean sameItems(List<JsonValue> left, List<JsonValue> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Double number && Math.abs(number) < 0x1p63 && number == Math.rint(number)) {
            return number.longValue();
        }
        return value;
    }
}
