package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the memory of values. What several of them share counts once. */
final class ValueSizes {
    static final int PER_STRUCT = 256;

    /** To tell whether a shorter string was counted already would take more memory than the string does. */
    private static final int SHORT_TEXT = 128;

    private final Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> unvisited = new ArrayDeque<>();
    private long bytes;

    private ValueSizes() {}

    /** The roots are values, arrays of arguments, {@link Variables} and parsed templates. */
    static long reachableFrom(List<@Nullable Object> roots) {
        ValueSizes sizes = new ValueSizes();
        roots.forEach(sizes::count);
        for (Object next = sizes.unvisited.poll(); next != null; next = sizes.unvisited.poll()) {
            sizes.countInside(next);
        }
        return sizes.bytes;
    }

    private void countInside(Object value) {
        if (value instanceof Slice list) {
            if (list.whole() != null) {
                count(list.whole());
            } else if (list.bytes() == null) {
                list.items().forEach(this::count);
            }
        } else if (value instanceof Dict map) {
            for (Map.Entry<String, Dict.Entry> entry : map.entries()) {
                count(entry.getKey());
                count(entry.getValue().value());
            }
        } else if (value instanceof Variables variables) {
            variables.forEachValue(this::count);
        } else if (value instanceof Object[] arguments) {
            for (Object argument : arguments) {
                count(argument);
            }
        }
    }

    private void count(@Nullable Object value) {
        Budget.checkpoint();
        boolean hasParts = value instanceof Slice
                || value instanceof Dict
                || value instanceof Variables
                || value instanceof Object[];
        long own = own(value);
        if (value == null || (!hasParts && own < SHORT_TEXT)) {
            bytes += own;
        } else if (counted.add(value)) {
            bytes += own;
            unvisited.add(value);
        }
    }

    /** Without the values that are in it. */
    static long own(@Nullable Object value) {
        if (value instanceof String text) {
            return (long) Memory.PER_SCALAR + text.length();
        } else if (value == null || value instanceof Boolean) {
            return 0;
        } else if (value instanceof Dict map) {
            return Memory.PER_MAP + (long) map.size() * Memory.PER_ENTRY;
        } else if (value instanceof Slice list) {
            return Memory.PER_LIST + contentOf(list);
        } else if (value instanceof TemplateFile file) {
            return (long) file.tokens() * Memory.PER_TOKEN
                    + 2L * file.source().text().length();
        } else if (value instanceof Variables variables) {
            return (long) variables.capacity() * Memory.PER_ITEM;
        } else if (value instanceof Object[] arguments) {
            return (long) arguments.length * Memory.PER_ITEM;
        }
        return value instanceof Struct ? PER_STRUCT : Memory.PER_SCALAR;
    }

    /** Whole bytes are those of a chart's file, and a range of them is a copy. A range of any other list is a view. */
    private static long contentOf(Slice list) {
        if (list.bytes() != null) {
            return list.whole() == null ? 0 : list.size();
        }
        return list.whole() == null ? (long) list.size() * Memory.PER_ITEM : 0;
    }
}
