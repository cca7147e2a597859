package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way from the top of the values to one of them.
 *
 * @param steps a {@code String} for each key, and an {@code Integer} for each item of a list
 */
public record ValuePath(List<Object> steps) {
    public static final ValuePath ROOT = new ValuePath(List.of());

    /** Keys with dots between them, as conditions and imports have them. */
    public static ValuePath dotted(String path) {
        return new ValuePath(List.copyOf(GoString.split(path, ".")));
    }

    /** A key as {@code --set} takes it, up to its first index. */
    public static ValuePath typed(String key) {
        List<Object> steps = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < key.length() && key.charAt(i) != '['; i++) {
            if (key.charAt(i) == '.') {
                steps.add(name.toString());
                name.setLength(0);
            } else {
                i += key.charAt(i) == '\\' && i + 1 < key.length() ? 1 : 0;
                name.append(key.charAt(i));
            }
        }
        steps.add(name.toString());
        return new ValuePath(steps);
    }

    public ValuePath then(Object step) {
        return then(new ValuePath(List.of(step)));
    }

    public ValuePath then(ValuePath more) {
        List<Object> longer = new ArrayList<>(steps);
        longer.addAll(more.steps);
        return new ValuePath(longer);
    }

    public int size() {
        return steps.size();
    }

    public ValuePath first(int count) {
        return new ValuePath(steps.subList(0, count));
    }

    public ValuePath after(int count) {
        return new ValuePath(steps.subList(count, size()));
    }

    public ValuePath parent() {
        return first(size() - 1);
    }

    /** The last key, whatever indexes follow it. */
    public String name() {
        return steps.get(size() - 1) instanceof String key ? key : parent().name();
    }

    public boolean startsWith(ValuePath prefix) {
        return size() >= prefix.size() && first(prefix.size()).equals(prefix);
    }

    public Dict.@Nullable Entry in(Dict root) {
        return in(new Dict.Entry(root, null));
    }

    /** Null if there is nothing at this path. An item has the origin of its list. */
    public Dict.@Nullable Entry in(Dict.Entry root) {
        Dict.Entry entry = root;
        for (int i = 0; i < size() && entry != null; i++) {
            if (steps.get(i) instanceof Integer index && entry.value() instanceof Slice list) {
                entry = index >= 0 && index < list.size() ? new Dict.Entry(list.get(index), entry.origin()) : null;
            } else {
                entry = steps.get(i) instanceof String key && entry.value() instanceof Dict map ? map.entry(key) : null;
            }
        }
        return entry;
    }

    // Written out for the sake of start-up: see docs/performance.md.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValuePath that && steps.equals(that.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    /** As {@code --set} takes it. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Object step : steps) {
            if (step instanceof String key) {
                text.append(text.isEmpty() ? "" : ".")
                        .append(key.replace("\\", "\\\\").replace(".", "\\.").replace("[", "\\["));
            } else {
                text.append('[').append(step).append(']');
            }
        }
        return text.toString();
    }
}
