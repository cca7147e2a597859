package dev.pintle.chart.internal.jsonpath;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One move of a path: from the values found so far to the next. */
@FunctionalInterface
interface PathStep {
    /** The values lack what the path names. */
    final class NoMatch extends RuntimeException {
        NoMatch() {
            super(null, null, false, false);
        }
    }

    List<@Nullable Object> from(List<@Nullable Object> values);

    default PathStep then(PathStep next) {
        return values -> next.from(from(values));
    }

    static PathStep each(Function<@Nullable Object, List<? extends @Nullable Object>> move) {
        return values -> {
            List<@Nullable Object> found = new ArrayList<>();
            values.forEach(value -> found.addAll(move.apply(value)));
            Budget.checkGrowth(found);
            return found;
        };
    }

    static PathStep constant(Object constant) {
        return each(value -> List.of(constant));
    }

    static PathStep field(String name) {
        PathStep inEach = each(value ->
                value instanceof Dict dict && dict.has(name) ? Collections.singletonList(dict.get(name)) : List.of());
        return values -> {
            List<@Nullable Object> found = inEach.from(values);
            if (found.isEmpty() && !values.isEmpty()) {
                throw new NoMatch();
            }
            return found;
        };
    }

    static PathStep children() {
        return each(PathStep::childrenOf);
    }

    /** Every map and list that has content, from the top down. */
    static PathStep descendants() {
        return each(value -> {
            List<@Nullable Object> children = new ArrayList<>(childrenOf(value));
            List<@Nullable Object> found = descendants().from(children);
            if (!children.isEmpty()) {
                found.add(0, value);
            }
            return found;
        });
    }

    /** A negative bound counts from the end, and null is the end itself. */
    static PathStep slice(int from, @Nullable Integer to, int stride) {
        return each(value -> {
            List<? extends @Nullable Object> items = itemsOf(value);
            int start = from < 0 ? from + items.size() : from;
            int end = to == null ? items.size() : to < 0 ? to + items.size() : to;
            if (start != end && (start < 0 || start > end || end > items.size() || stride <= 0)) {
                throw new NoMatch();
            }
            return IntStream.range(start, end)
                    .filter(i -> (i - start) % stride == 0)
                    .mapToObj(items::get)
                    .toList();
        });
    }

    static PathStep filter(Predicate<@Nullable Object> test) {
        return each(value -> itemsOf(value).stream().filter(test).toList());
    }

    private static List<? extends @Nullable Object> itemsOf(@Nullable Object value) {
        if (value != null && !(value instanceof Slice)) {
            throw new NoMatch();
        }
        return childrenOf(value);
    }

    private static List<? extends @Nullable Object> childrenOf(@Nullable Object value) {
        return value instanceof Dict dict
                ? dict.keys().stream().map(dict::get).toList()
                : value instanceof Slice slice ? slice.items() : List.of();
    }
}
