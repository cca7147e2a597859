package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.advice.KeyUsage;
import dev.pintle.chart.internal.advice.KeyUsage.Verdict;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the keys in a user's values that work with the old chart and not with the new. One that neither reads is a matter for lint. */
public final class AffectedKeys {
    /** What is wrong with a key. */
    public enum Problem {
        UNREAD,
        NOW_A_MAP,
        NOW_A_LIST,
        NOW_A_SCALAR,
        UNCHECKED
    }

    /** One key, and each place that sets it. */
    public record Key(Problem problem, ValuePath path, List<Position> places, List<ValuePath> likelyKeys) {}

    private final ChartKeys oldChart;
    private final ChartKeys newChart;
    private final KeyUsage before;
    private final KeyUsage after;
    private final RenamedKeys renamed;
    private final List<ValuesSource.Assigned> sources;
    private final List<Key> found = new ArrayList<>();

    private AffectedKeys(ChartKeys oldChart, ChartKeys newChart, GivenValues given, RenamedKeys renamed) {
        this.oldChart = oldChart;
        this.newChart = newChart;
        this.before = oldChart.usageOf(given.dict());
        this.after = newChart.usageOf(given.dict());
        this.renamed = renamed;
        this.sources = given.sources().stream().map(ValuesSource::read).toList();
    }

    static List<Key> find(ChartKeys oldChart, ChartKeys newChart, GivenValues given, RenamedKeys renamed) {
        if (given.dict().size() == 0) {
            return List.of();
        }
        AffectedKeys keys = new AffectedKeys(oldChart, newChart, given, renamed);
        keys.checkInside(ValuePath.ROOT, given.dict());
        return keys.found;
    }

    private void checkInside(ValuePath path, @Nullable Object value) {
        if (value instanceof Dict map && path.size() < ValuesComparison.MAX_DEPTH) {
            map.sortedKeys().forEach(key -> check(path.then(key), map.get(key)));
        } else if (value instanceof Slice list && path.size() < ValuesComparison.MAX_DEPTH) {
            for (int i = 0; i < list.size(); i++) {
                check(path.then(i), list.get(i));
            }
        }
    }

    private void check(ValuePath path, @Nullable Object value) {
        Verdict then = before.of(path);
        Verdict now = after.of(path);
        Object oldDefault = oldChart.defaultAt(path);
        Object newDefault = newChart.defaultAt(path);
        // Of a free-form map, or of one that had no default, only the map is named.
        boolean hasChartsKeys =
                value instanceof Dict own && own.size() > 0 && oldDefault instanceof Dict map && map.size() > 0;
        if (then == Verdict.UNUSED) {
            return;
        } else if (newDefault != null
                && ValueShape.differ(value, newDefault)
                && !(DefaultsDiff.isBlank(value) && DefaultsDiff.isBlank(newDefault))
                && (oldDefault == null || ValueShape.differ(oldDefault, newDefault))) {
            Problem problem =
                    switch (ValueShape.of(newDefault)) {
                        case MAP -> Problem.NOW_A_MAP;
                        case LIST -> Problem.NOW_A_LIST;
                        case SCALAR -> Problem.NOW_A_SCALAR;
                    };
            add(problem, path, renamed.likelyInside(path));
        } else if (now == Verdict.USED || hasChartsKeys) {
            checkInside(path, value);
        } else if (now == Verdict.UNUSED) {
            List<ValuePath> likely = renamed.likelyFor(path);
            add(Problem.UNREAD, path, likely.isEmpty() ? respelt(path) : likely);
        } else if (then == Verdict.USED) {
            add(Problem.UNCHECKED, path, renamed.likelyFor(path));
        }
    }

    private List<ValuePath> respelt(ValuePath path) {
        return after.meant(path).filter(key -> key.parent().equals(path.parent()) && !oldChart.declares(key)).stream()
                .toList();
    }

    private void add(Problem problem, ValuePath path, List<ValuePath> likelyKeys) {
        found.add(new Key(problem, path, List.copyOf(ValuesSource.placesOf(path, sources)), likelyKeys));
    }
}
