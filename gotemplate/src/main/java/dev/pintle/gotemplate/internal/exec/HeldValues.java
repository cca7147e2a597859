package dev.pintle.gotemplate.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Limits the memory that the running templates of one render keep. A recursion or a loop can fill it with strings, lists,
 * maps and parsed {@code tpl} texts of which each is within its own limit.
 *
 * <p>Every result is added to an estimate. Most results are soon garbage, so once the estimate has grown enough, it is
 * made afresh from what the templates can still reach, and only that count can fail a render.
 */
final class HeldValues {
    private static final int BYTES_PER_ITEM = 16;
    private static final int BYTES_PER_ENTRY = 96;
    private static final int BYTES_PER_TOKEN = 100;

    /** To tell whether a shorter string was counted already would take more memory than the string does. */
    private static final int SHORT_TEXT = 128;

    private static final long LEAST_GROWTH_BETWEEN_COUNTS = 16 << 20;

    /** Variables, arguments of unfinished calls, subjects of open blocks and running {@code tpl} texts. */
    private final List<@Nullable Object> roots = new ArrayList<>();

    private final IdentityHashMap<Object, Long> counted = new IdentityHashMap<>();
    private final Deque<Object> unvisited = new ArrayDeque<>();
    private long bytes;
    private long largest;
    private long nextCountAt = LEAST_GROWTH_BETWEEN_COUNTS;

    /** Until the matching {@link #release}. */
    void hold(@Nullable Object root) {
        roots.add(root);
    }

    void release() {
        roots.remove(roots.size() - 1);
    }

    void made(@Nullable Object result) {
        if (result instanceof String text) {
            // To remember it would keep it from being collected.
            bytes += text.length();
        } else {
            add(result);
        }
        if (bytes > nextCountAt) {
            countAfresh(result);
        }
    }

    private void countAfresh(@Nullable Object result) {
        counted.clear();
        bytes = 0;
        largest = 0;
        add(result);
        for (Object root : roots) {
            if (root instanceof Variables variables) {
                variables.forEachValue(this::add);
            } else if (root instanceof Object[] arguments) {
                for (Object argument : arguments) {
                    add(argument);
                }
            } else {
                add(root);
            }
        }
        // One value may be as large as its own limit allows.
        if (!Budget.allowsBytes((double) (bytes - largest))) {
            throw Limit.TEXT.exceeded(
                    "nested calls hold more text, lists and maps than the limit of " + Limit.TEXT.current() + " MiB");
        }
        nextCountAt = bytes + Math.max(LEAST_GROWTH_BETWEEN_COUNTS, bytes / 8);
    }

    /** With all that is in it, apart from what has been counted. */
    private void add(@Nullable Object value) {
        count(value);
        for (Object next = unvisited.poll(); next != null; next = unvisited.poll()) {
            if (next instanceof Slice list) {
                list.items().forEach(this::count);
            } else if (next instanceof Dict map) {
                for (Map.Entry<String, Dict.Entry> entry : map.entries()) {
                    count(entry.getKey());
                    count(entry.getValue().value());
                }
            }
        }
    }

    private void count(@Nullable Object value) {
        long own = ownBytes(value);
        if (own == 0 || (value instanceof String && own < SHORT_TEXT)) {
            bytes += own;
            return;
        }
        Long before = counted.put(value, own);
        if (before == null) {
            unvisited.add(requireNonNull(value));
        }
        // Functions such as set and merge make a map grow in place.
        bytes += before == null ? own : Math.max(0, own - before);
        largest = Math.max(largest, own);
    }

    /** Bytes are those of a chart's file, which has a limit of its own. */
    private static long ownBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length();
        } else if (value instanceof Dict map) {
            return (map.size() + 2L) * BYTES_PER_ENTRY;
        } else if (value instanceof Slice list && list.bytes() == null) {
            return (list.size() + 4L) * BYTES_PER_ITEM;
        } else if (value instanceof TemplateFile file) {
            return (long) file.tokens() * BYTES_PER_TOKEN + file.source().text().length();
        }
        return 0;
    }
}
