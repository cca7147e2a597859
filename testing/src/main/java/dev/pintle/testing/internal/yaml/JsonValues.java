package dev.pintle.testing.internal.yaml;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a suite's values become on their way to a template, which leads through JSON. */
public final class JsonValues {
    private JsonValues() {}

    /** A copy with text for its times, with plain maps, and with the integers as the function makes them. */
    public static @Nullable Object of(@Nullable Object value, Function<Int, Object> integers) {
        if (value instanceof Dict dict) {
            Dict copy = new Dict();
            for (String key : dict.sortedKeys()) {
                copy.putEntry(
                        key,
                        new Dict.Entry(
                                of(dict.get(key), integers),
                                requireNonNull(dict.entry(key)).origin()));
            }
            return copy;
        } else if (value instanceof Slice slice) {
            List<@Nullable Object> items = new ArrayList<>(slice.size());
            slice.items().forEach(item -> items.add(of(item, integers)));
            return Slice.of(items);
        }
        return value instanceof Int whole
                ? integers.apply(whole)
                : value instanceof GoTime time ? time.marshalled() : value;
    }
}
