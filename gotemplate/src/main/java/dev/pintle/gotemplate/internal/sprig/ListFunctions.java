package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.INT;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions on slices of any element type. Only {@code sortAlpha} changes its argument. */
final class ListFunctions {
    private static final GoType CHUNKS = GoType.sliceOf(GoType.LIST);

    private ListFunctions() {}

    static void register(FunctionTable table) {
        table.variadic("list", ANY, items -> Slice.of(items));
        table.alias("tuple", "list");
        table.pure("append", ANY, ANY, (list, item) -> inserted(slice(list, "push on"), item, false));
        table.alias("push", "append");
        table.pure("prepend", ANY, ANY, (list, item) -> inserted(slice(list, "prepend on"), item, true));
        table.variadic("concat", ANY, ListFunctions::concatenate);
        table.pure("first", ANY, list -> end(slice(list, "find first on"), true));
        table.pure("last", ANY, list -> end(slice(list, "find last on"), false));
        table.pure("rest", ANY, list -> withoutEnd(slice(list, "find rest on"), true));
        table.pure("initial", ANY, list -> withoutEnd(slice(list, "find initial on"), false));
        table.pure("reverse", ANY, list -> reversed(slice(list, "find reverse on")));
        table.pure("compact", ANY, list -> filtered(slice(list, "compact on"), GoValues::isTrue));
        table.pure("uniq", ANY, list -> unique(slice(list, "find uniq on")));
        table.variadic(
                "without",
                ANY,
                ANY,
                (list, unwanted) -> filtered(slice(list, "find without on"), item -> !contains(unwanted, item)));
        table.pure(
                "has",
                ANY,
                ANY,
                (item, list) ->
                        list != null && contains(slice(list, "find has on").items(), item));
        table.variadic("slice", ANY, ANY, ListFunctions::range);
        table.pure("chunk", INT, ANY, (size, list) -> chunks(size, slice(list, "chunk")));
        table.pure("sortAlpha", ANY, ListFunctions::sorted);
        Sprig.mustForms(
                table, "append", "push", "prepend", "first", "last", "rest", "initial", "reverse", "compact", "uniq",
                "without", "has", "slice", "chunk");
    }

    private static Slice slice(@Nullable Object value, String action) {
        if (value instanceof Slice slice) {
            return slice;
        }
        throw new GoError("Cannot " + action + " type " + kindName(value));
    }

    private static String kindName(@Nullable Object value) {
        return value == null ? "nil" : GoValues.kindOf(value).toString();
    }

    private static Slice inserted(Slice list, @Nullable Object item, boolean first) {
        needCopyOf(list);
        List<@Nullable Object> items = new ArrayList<>(list.size() + 1);
        items.addAll(list.items());
        items.add(first ? 0 : list.size(), item);
        return Slice.of(items);
    }

    private static Slice concatenate(List<@Nullable Object> lists) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object list : lists) {
            if (!(list instanceof Slice slice)) {
                throw new GoError("Cannot concat type " + kindName(list) + " as list");
            }
            Budget.checkItems((double) items.size() + slice.size());
            items.addAll(slice.items());
        }
        return items.isEmpty() ? Slice.nil(GoType.LIST) : Slice.of(items);
    }

    private static @Nullable Object end(Slice list, boolean first) {
        return list.size() == 0 ? null : list.get(first ? 0 : list.size() - 1);
    }

    private static Slice withoutEnd(Slice list, boolean first) {
        needCopyOf(list);
        return list.size() == 0
                ? Slice.nil(GoType.LIST)
                : copy(list, first ? 1 : 0, first ? list.size() : list.size() - 1);
    }

    private static Slice copy(Slice list, int from, int to) {

        return Slice.of(new ArrayList<>(list.items().subList(from, to)));
    }

    /** A file's bytes become an object each. */
    private static void needCopyOf(Slice list) {
        Memory.need((double) list.size() * (2 * Memory.PER_ITEM + (list.bytes() == null ? 0 : Memory.PER_SCALAR)));
    }

    private static Slice reversed(Slice list) {
        needCopyOf(list);
        Slice copy = copy(list, 0, list.size());
        Collections.reverse(copy.items());
        return copy;
    }

    private static Slice filtered(Slice list, Predicate<@Nullable Object> wanted) {
        needCopyOf(list);
        List<@Nullable Object> kept = new ArrayList<>(list.items());
        kept.removeIf(wanted.negate());
        return Slice.of(kept);
    }

    private static boolean contains(List<? extends @Nullable Object> items, @Nullable Object wanted) {
        for (Object item : items) {
            if (GoValues.deepEqual(item, wanted)) {
                return true;
            }
        }
        return false;
    }

    /** {@code uniq}. Only values with the same fingerprint need to be compared. */
    private static Slice unique(Slice list) {
        Map<Integer, List<@Nullable Object>> seen = new HashMap<>();
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object item : list.items()) {
            List<@Nullable Object> alike = seen.computeIfAbsent(fingerprint(item, 3), key -> new ArrayList<>(1));
            if (!contains(alike, item)) {
                Memory.need((double) kept.size() * (Memory.PER_ENTRY + Memory.PER_LIST));
                alike.add(item);
                kept.add(item);
            }
        }
        return Slice.of(kept);
    }

    /** A hash that is equal for equal values. It looks only so deep, since an item may be the whole root context. */
    private static int fingerprint(@Nullable Object value, int depth) {
        Budget.checkpoint();
        if (value instanceof Dict dict) {
            return depth == 0
                    ? 0
                    : dict.keys().stream()
                            .mapToInt(key -> key.hashCode() ^ fingerprint(dict.get(key), depth - 1))
                            .sum();
        } else if (value instanceof Slice slice) {
            return depth == 0
                    ? 0
                    : slice.items().stream()
                            .mapToInt(item -> fingerprint(item, depth - 1))
                            .reduce(1, (a, b) -> 31 * a + b);
        }
        return GoValues.isTrue(value) ? Fmt.value(value).hashCode() : 0;
    }

    private static @Nullable Slice range(@Nullable Object value, List<@Nullable Object> bounds) {
        if (!(value instanceof Slice list)) {
            throw new GoError("list should be type of slice or array but " + kindName(value));
        } else if (list.size() == 0) {
            return null;
        }
        long from = bounds.isEmpty() ? 0 : Conversions.integer(bounds.get(0));
        long to = bounds.size() < 2 ? list.size() : Conversions.integer(bounds.get(1));
        if (from < 0 || to < from || to > list.size()) {
            throw new GoError("slice index out of bounds [" + from + ":" + to + "] with length " + list.size());
        }
        return list.range((int) from, (int) to);
    }

    private static Slice chunks(long size, Slice list) {
        if (size <= 0) {
            throw new GoError("the size of a chunk must be 1 or more, not " + size);
        }
        List<Slice> chunks = new ArrayList<>();
        needCopyOf(list);
        for (long from = 0; from < list.size(); from += size) {
            chunks.add(copy(list, (int) from, (int) (from + Math.min(size, list.size() - from))));
        }
        return Slice.of(CHUNKS, chunks);
    }

    private static Slice sorted(@Nullable Object value) {
        if (!(value instanceof Slice list)) {
            return Slice.ofStrings(Arrays.asList(Conversions.string(value)));
        }
        Slice strings = list.type() == GoType.STRINGS ? list : Slice.ofStrings(Conversions.strings(list));
        sortInPlace(strings.items());
        return strings;
    }

    /** Sorts with {@code set}, since {@code List.sort} would break the views that {@code slice} has handed out. */
    private static <T> void sortInPlace(List<T> strings) {
        List<T> sorted = new ArrayList<>(strings);
        sorted.sort(Comparator.comparing(item -> {
            Budget.checkpoint();
            return Conversions.string(item);
        }));
        for (int i = 0; i < sorted.size(); i++) {
            strings.set(i, sorted.get(i));
        }
    }
}
