package dev.pintle.chart.internal.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map read as Helm reads one into a Go struct: names match in any case, unknown ones are ignored, and a number or
 * boolean serves where a string is wanted.
 */
public final class YamlFields {
    /** A field of the wrong shape. */
    public static final class Mismatch extends GoError {
        private Mismatch(Object value, String target) {
            super(Yaml.mismatch(value, target));
        }
    }

    private static final Dict.Entry ABSENT = new Dict.Entry(null, null);

    private final Dict dict;
    private final String path;

    /** The map's keys as an array, since every look-up goes through all of them and an index has a million look-ups. */
    private final String[] keys;

    private YamlFields(Dict dict, String path) {
        this.dict = dict;
        this.path = path;
        this.keys = dict.keys().toArray(new String[0]);
    }

    /** The fields of a document, which must not change afterwards. Errors call it by the given Go type. */
    public static YamlFields of(@Nullable Object document, String type) {
        if (document != null && !(document instanceof Dict)) {
            throw new Mismatch(document, "value of type " + type);
        }
        return new YamlFields(document instanceof Dict dict ? dict : new Dict(), "");
    }

    /** This map with the other's fields laid over it. */
    public YamlFields overlaidBy(YamlFields other) {
        Dict merged = dict.shallowCopy();
        other.dict.entries().forEach(entry -> merged.putEntry(entry.getKey(), entry.getValue()));
        return new YamlFields(merged, path);
    }

    public boolean has(String name) {
        return entry(name).value() != null;
    }

    public @Nullable Position origin(String name) {
        return entry(name).origin();
    }

    public String string(String name) {
        return asString(entry(name).value(), name);
    }

    public boolean bool(String name) {
        return Boolean.TRUE.equals(as(Boolean.class, entry(name).value(), name, "bool"));
    }

    public List<? extends @Nullable Object> list(String name) {
        Slice slice = as(Slice.class, entry(name).value(), name, "list");
        return slice == null ? List.of() : slice.items();
    }

    public List<String> strings(String name) {
        return list(name).stream().map(item -> asString(item, name)).toList();
    }

    public Map<String, String> stringMap(String name) {
        Map<String, String> strings = new LinkedHashMap<>();
        object(name)
                .dict
                .entries()
                .forEach(entry ->
                        strings.put(entry.getKey(), asString(entry.getValue().value(), name)));
        return Collections.unmodifiableMap(strings);
    }

    /** A map of lists, whose keys are data and so keep their case. */
    public Map<String, List<? extends @Nullable Object>> listMap(String name) {
        Map<String, List<? extends @Nullable Object>> lists = new LinkedHashMap<>();
        object(name).dict.entries().forEach(entry -> {
            Slice slice = as(Slice.class, entry.getValue().value(), name, "list");
            lists.put(entry.getKey(), slice == null ? List.of() : slice.items());
        });
        return lists;
    }

    /** The fields of a nested map, of which there are none if it is absent. */
    public YamlFields object(String name) {
        return asObject(entry(name).value(), name);
    }

    public List<YamlFields> objects(String name) {
        return list(name).stream().map(item -> asObject(item, name)).toList();
    }

    private YamlFields asObject(@Nullable Object value, String name) {
        return new YamlFields(requireNonNullElse(as(Dict.class, value, name, "map"), new Dict()), path + "." + name);
    }

    private String asString(@Nullable Object value, String name) {
        if (value instanceof Int || value instanceof Boolean) {
            return Fmt.value(value);
        }
        return value instanceof Double real
                ? Floats.formatAsFloat32(real)
                : requireNonNullElse(as(String.class, value, name, "string"), "");
    }

    private <T> @Nullable T as(Class<T> shape, @Nullable Object value, String name, String type) {
        if (value != null && !shape.isInstance(value)) {
            throw new Mismatch(value, "struct field " + path + "." + name + " of type " + type);
        }
        return shape.cast(value);
    }

    private Dict.Entry entry(String name) {
        Dict.Entry found = ABSENT;
        for (String key : keys) {
            if (key.length() == name.length() && key.equalsIgnoreCase(name)) {
                Dict.Entry entry = requireNonNull(dict.entry(key));
                found = found.value() == null || entry.value() != null ? entry : found;
            }
        }
        return found;
    }
}
