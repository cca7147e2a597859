package dev.pintle.testing.internal.yaml;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparing, changing and writing the values that a {@link YamlDocument} decodes. */
public final class YamlValues {
    private YamlValues() {}

    /** Deep and typed: 1, 1.0 and "1" all differ. */
    public static boolean areEqual(@Nullable Object first, @Nullable Object second) {
        if (first instanceof Dict a && second instanceof Dict b) {
            return a.size() == b.size()
                    && a.keys().stream().allMatch(key -> b.has(key) && areEqual(a.get(key), b.get(key)));
        } else if (first instanceof Slice a && second instanceof Slice b) {
            return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> areEqual(a.get(i), b.get(i)));
        } else if (first instanceof GoTime a && second instanceof GoTime b) {
            return Objects.equals(a.marshalled(), b.marshalled());
        }
        return GoValues.deepEqual(first, second);
    }

    /** A copy in which each scalar has been through the function. */
    public static @Nullable Object withScalars(@Nullable Object value, UnaryOperator<Object> change) {
        if (value instanceof Dict dict) {
            Dict copy = new Dict(dict.type());
            dict.entries()
                    .forEach(entry -> copy.putEntry(
                            entry.getKey(),
                            new Dict.Entry(
                                    withScalars(entry.getValue().value(), change),
                                    entry.getValue().origin())));
            return copy;
        } else if (value instanceof Slice slice) {
            List<@Nullable Object> items = new ArrayList<>(slice.size());
            slice.items().forEach(item -> items.add(withScalars(item, change)));
            return Slice.of(items);
        }
        return value == null ? null : change.apply(value);
    }

    /** The text of a snapshot: with sorted keys, and without the line breaks that strings start with. */
    public static String text(@Nullable Object value) {
        return Yaml.writePretty(withScalars(
                value, scalar -> scalar instanceof String text ? GoString.trimStart(text, c -> c == '\n') : scalar));
    }
}
