package dev.pintle.gotemplate.internal.value;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts between Go values and ordinary Java ones, at the edge of the public API. */
public final class JavaValues {
    private JavaValues() {}

    /**
     * Whole numbers become {@code int64} and other numbers {@code float64}.
     *
     * @throws IllegalArgumentException for anything but null, text, booleans, numbers, enums, maps, collections and records
     */
    public static @Nullable Object toGo(@Nullable Object value) {
        return toGo(value, 0);
    }

    public static Dict toDict(Map<String, ?> map) {
        return (Dict) requireNonNull(toGo(map));
    }

    public static Map<String, @Nullable Object> toMap(Dict dict) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        dict.entries()
                .forEach(entry -> map.put(
                        GoString.text(entry.getKey()), toJava(entry.getValue().value())));
        return map;
    }

    public static @Nullable Object toJava(@Nullable Object value) {
        if (value instanceof Dict dict) {
            return toMap(dict);
        } else if (value instanceof Slice slice) {
            return slice.items().stream().map(JavaValues::toJava).toList();
        } else if (value instanceof Int integer) {
            return integer.value();
        }
        return value instanceof String string ? GoString.text(string) : value;
    }

    private static @Nullable Object toGo(@Nullable Object value, int depth) {
        Budget.checkNesting(depth);
        if (value == null || value instanceof Boolean) {
            return value;
        } else if (value instanceof CharSequence || value instanceof Enum) {
            return GoString.of(value.toString());
        } else if (value instanceof Record record) {
            return toGo(componentsOf(record), depth);
        } else if (isInteger(value)) {
            return Int.int64(((Number) value).longValue());
        } else if (value instanceof Number number) {
            return Double.valueOf(number.toString());
        } else if (value instanceof Map<?, ?> map) {
            Dict dict = new Dict();
            map.forEach((key, item) -> dict.put(GoString.of(String.valueOf(key)), toGo(item, depth + 1)));
            return dict;
        } else if (value instanceof Collection<?> collection) {
            List<@Nullable Object> items = new ArrayList<>();
            collection.forEach(item -> items.add(toGo(item, depth + 1)));
            return Slice.of(items);
        }
        throw new IllegalArgumentException(
                "a value must be null, text, a boolean, a number, an enum, a map, a collection or a record, not a "
                        + value.getClass().getName());
    }

    private static boolean isInteger(Object value) {
        return value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte
                || (value instanceof BigInteger big && big.bitLength() < Long.SIZE);
    }

    /** A null would remove the chart's default, which is not what a component that was left unset means. */
    private static Map<String, Object> componentsOf(Record record) {
        Map<String, Object> components = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value = read(record, component.getAccessor());
            (value instanceof Optional<?> optional ? optional : Optional.ofNullable(value))
                    .ifPresent(present -> components.put(component.getName(), present));
        }
        return components;
    }

    private static @Nullable Object read(Record record, Method accessor) {
        String type = record.getClass().getName();
        if (!accessor.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "cannot read the record " + type + ": make it public in an exported package, or open its package");
        }
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot read " + accessor.getName() + " of the record " + type, e);
        }
    }
}
