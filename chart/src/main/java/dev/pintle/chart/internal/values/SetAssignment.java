package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One {@code a.b[0]=value} of a {@code --set} expression.
 *
 * @param value null where the text ended before the {@code =}
 * @param cutShort whether the text ended before the value began. Helm then leaves out a list element that it would
 *     have had to create
 */
record SetAssignment(List<Step> path, Dict.@Nullable Entry value, boolean cutShort) {
    private static final int MAX_INDEX = 65_536;

    sealed interface Step {}

    record Key(String name) implements Step {}

    record Index(long index) implements Step {}

    /** A {@code [} that is never closed. */
    record Unfinished() implements Step {}

    /** The keys before the first index. */
    ValuePath leadingKeys() {
        return new ValuePath(path.stream()
                .takeWhile(Key.class::isInstance)
                .<Object>map(step -> ((Key) step).name())
                .toList());
    }

    ValuePath target() {
        return new ValuePath(path.stream()
                .filter(step -> !(step instanceof Unfinished))
                .<Object>map(step -> step instanceof Index index ? (Object) (int) index.index() : ((Key) step).name())
                .toList());
    }

    /** @param origins gives one for each entry that is made */
    void applyTo(Dict values, Supplier<Position> origins) {
        inTable(values, 0, origins);
    }

    private void inTable(Dict table, int step, Supplier<Position> origins) {
        if (isUnfinished(step + 1)) {
            return;
        }
        String key = ((Key) path.get(step)).name();
        Dict.Entry result = value;
        if (step + 1 < path.size() && path.get(step + 1) instanceof Index) {
            result = new Dict.Entry(
                    inList(table.has(key) ? asList(table.get(key)) : new ArrayList<>(), step + 1, origins), null);
        } else if (step + 1 < path.size()) {
            Dict inner = table.has(key) ? asTable(table.get(key)) : new Dict();
            inTable(inner, step + 1, origins);
            if (inner.size() == 0 && !cutShort) {
                throw new GoError("key map " + Quoting.quote(key) + " has no value");
            }
            result = inner.size() == 0 || table.has(key) ? null : new Dict.Entry(inner, null);
        }
        if (result != null && !key.isEmpty()) {
            table.putEntry(key, new Dict.Entry(result.value(), origins.get()));
        }
    }

    private Slice inList(List<@Nullable Object> items, int step, Supplier<Position> origins) {
        long index = ((Index) path.get(step)).index();
        if (index < 0) {
            throw new GoError("negative " + index + " index not allowed");
        }
        Object present = index < items.size() ? items.get((int) index) : null;
        if (step + 1 == path.size() || isUnfinished(step + 1)) {
            return value == null ? Slice.of(items) : set(items, index, value.value());
        }
        Object element;
        if (path.get(step + 1) instanceof Index) {
            element = inList(present == null ? new ArrayList<>() : asList(present), step + 1, origins);
        } else {
            Dict inner = present instanceof Dict dict ? dict : new Dict();
            inTable(inner, step + 1, origins);
            element = inner;
        }
        boolean creates = index >= items.size() || (present == null && element instanceof Slice);
        return cutShort && creates ? Slice.of(items) : set(items, index, element);
    }

    private boolean isUnfinished(int step) {
        return step < path.size() && path.get(step) instanceof Unfinished;
    }

    private static Slice set(List<@Nullable Object> items, long index, @Nullable Object element) {
        if (index > MAX_INDEX) {
            throw new GoError("index of " + index + " is greater than maximum supported index of " + MAX_INDEX);
        }
        while (items.size() <= index) {
            items.add(null);
        }
        items.set((int) index, element);
        return Slice.of(items);
    }

    private static Dict asTable(@Nullable Object value) {
        if (value instanceof Dict dict) {
            return dict;
        }
        throw conflict(value, GoType.DICT);
    }

    private static List<@Nullable Object> asList(@Nullable Object value) {
        if (value instanceof Slice slice) {
            return new ArrayList<>(slice.items());
        }
        throw conflict(value, GoType.LIST);
    }

    private static GoError conflict(@Nullable Object found, GoType wanted) {
        return new GoError("unable to parse key: interface conversion: interface {} is "
                + (found == null ? "nil" : GoValues.typeOf(found)) + ", not " + wanted);
    }
}
