package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.advice.KeyUsage;
import dev.pintle.chart.internal.advice.KeyUsage.Verdict;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares the defaults of two charts. A key that one of them reads without a default, as when values.yaml has it in a comment, has
 * not been added or removed. Only its default has changed.
 */
public final class DefaultsDiff {
    private static final String GLOBAL = "global";

    /** What has happened to a key. */
    public enum Kind {
        ADDED,
        REMOVED,
        CHANGED
    }

    /** A default that is null is none, since templates do not see it. */
    public record Change(
            Kind kind,
            ValuePath path,
            @Nullable Object before,
            @Nullable Object after,
            List<ValuePath> likelyKeys,
            boolean isOverridden) {}

    private record Difference(ValuePath path, Dict.@Nullable Entry before, Dict.@Nullable Entry after) {}

    /** One chart, and what it would do with the keys that only the other has. */
    private static final class Side {
        final ChartKeys chart;
        final Dict othersKeys = new Dict();
        private @Nullable KeyUsage usage;

        Side(ChartKeys chart) {
            this.chart = chart;
        }

        void offer(ValuePath path, Dict.Entry entry) {
            Dict nested = new Dict().putEntry(path.name(), new Dict.Entry(GoValues.deepCopy(entry.value()), null));
            for (ValuePath above = path.parent(); above.size() > 0; above = above.parent()) {
                nested = new Dict().put(above.name(), nested);
            }
            NestedMaps.overwrite(othersKeys, nested);
        }

        KeyUsage usage() {
            if (usage == null) {
                usage = chart.usageOf(othersKeys);
            }
            return usage;
        }
    }

    private final Side older;
    private final Side newer;
    private final List<Difference> differences = new ArrayList<>();

    DefaultsDiff(ChartKeys oldChart, ChartKeys newChart) {
        this.older = new Side(oldChart);
        this.newer = new Side(newChart);
        compare(ValuePath.ROOT, oldChart.defaults(), newChart.defaults());
    }

    private void compare(ValuePath map, Dict before, Dict after) {
        Set<String> keys = new TreeSet<>(before.keys());
        keys.addAll(after.keys());
        for (String key : keys) {
            ValuePath path = map.then(key);
            if (before.get(key) instanceof Dict old
                    && after.get(key) instanceof Dict now
                    && hasOwnKeys(path, old, now)) {
                compare(path, old, now);
            } else if ((before.has(key) != after.has(key) || !GoValues.deepEqual(before.get(key), after.get(key)))
                    && !isInherited(path)) {
                add(new Difference(path, before.entry(key), after.entry(key)));
            }
        }
    }

    /** An empty map, such as {@code podAnnotations: {}}, takes any keys, so what the other side has in it is a value. */
    private boolean hasOwnKeys(ValuePath path, Dict old, Dict now) {
        return path.size() < ValuesComparison.MAX_DEPTH
                && ((old.size() > 0 && now.size() > 0)
                        || path.name().equals(GLOBAL)
                        || newer.chart.charts().containsKey(path));
    }

    /** Whether this is a subchart's copy of a global, which is compared in the parent. */
    private boolean isInherited(ValuePath path) {
        int depth = path.steps().indexOf(GLOBAL);
        if (depth < 1 || !newer.chart.charts().containsKey(path.first(depth))) {
            return false;
        }
        ValuePath inParent = path.first(depth - 1).then(path.after(depth));
        Object before = older.chart.defaultAt(path);
        return GoValues.deepEqual(newer.chart.defaultAt(path), newer.chart.defaultAt(inParent))
                && (path.in(older.chart.defaults()) == null
                        || GoValues.deepEqual(before, older.chart.defaultAt(inParent)));
    }

    private void add(Difference difference) {
        differences.add(difference);
        if (difference.before() != null && difference.after() == null) {
            newer.offer(difference.path(), difference.before());
        } else if (difference.before() == null && difference.after() != null) {
            older.offer(difference.path(), difference.after());
        }
    }

    /** The keys of a map that have no default, and that the new chart's templates look for but the old one's do not. */
    Set<String> lookedForOnlyByNew(ValuePath map) {
        Set<String> keys = new TreeSet<>(newer.usage().missedIn(map));
        keys.removeAll(older.usage().missedIn(map));
        return keys;
    }

    List<Change> changes(Dict given, RenamedKeys renamed) {
        List<Change> changes = new ArrayList<>();
        for (Difference difference : differences) {
            ValuePath path = difference.path();
            Object before =
                    difference.before() == null ? null : difference.before().value();
            Object after =
                    difference.after() == null ? null : difference.after().value();
            if (difference.after() == null && newer.usage().of(path) != Verdict.USED) {
                changes.add(new Change(Kind.REMOVED, path, before, null, renamed.likelyFor(path), false));
            } else if (difference.before() == null && older.usage().of(path) != Verdict.USED) {
                changes.add(new Change(Kind.ADDED, path, null, after, List.of(), false));
            } else if (!isBlank(before) || !isBlank(after) || ValueShape.differ(before, after)) {
                changes.add(new Change(Kind.CHANGED, path, before, after, List.of(), isOverridden(given, path, after)));
            }
        }
        return changes;
    }

    /** Charts write "not set" in all these ways. */
    static boolean isBlank(@Nullable Object value) {
        return value == null
                || "".equals(value)
                || (value instanceof Dict map && map.size() == 0)
                || (value instanceof Slice list && list.size() == 0);
    }

    /** A user's map merges with a default that is one. Anything else replaces the default, and all below it. */
    private static boolean isOverridden(Dict given, ValuePath path, @Nullable Object fallback) {
        for (int length = 1; length <= path.size(); length++) {
            Dict.Entry entry = path.first(length).in(given);
            if (entry == null || !(entry.value() instanceof Dict)) {
                return entry != null;
            }
        }
        return fallback != null && !(fallback instanceof Dict);
    }
}
