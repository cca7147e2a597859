package dev.pintle.chart.internal.advice;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.UserValuesMerger;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.valueusage.ValueUsageAnalysis;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys that a chart takes, with all its subcharts on. Call it inside {@link Budget#run}. */
public final class ChartKeys {
    private final LoadedChart chart;
    private final ParseCache cache;
    private final DeclaredKeys declared;
    private final Map<ValuePath, ComposedChart> charts = new LinkedHashMap<>();

    public ChartKeys(LoadedChart chart, ParseCache cache) {
        chart.requireDependencies();
        this.chart = chart;
        this.cache = cache;
        ComposedChart tree = Composition.withAllSubcharts(chart, new Dict()).chart();
        this.declared = new DeclaredKeys(tree);
        collect(tree, ValuePath.ROOT);
    }

    private void collect(ComposedChart next, ValuePath place) {
        charts.put(place, next);
        next.subcharts().forEach(subchart -> collect(subchart, place.then(subchart.name())));
    }

    /** The chart and all below it, each by the place of its values, and each before its subcharts. */
    public Map<ValuePath, ComposedChart> charts() {
        return charts;
    }

    /** Shared. It has the nulls, and each subchart's defaults under its name. */
    public Dict defaults() {
        return declared.defaults();
    }

    /** Null if there is none. A list's first item stands for all its items. */
    public @Nullable Object defaultAt(ValuePath path) {
        Dict.Entry entry = declared.defaultAt(path);
        return entry == null ? null : entry.value();
    }

    /** Whether the defaults, a condition or a tag name the key. */
    public boolean declares(ValuePath path) {
        return declared.has(path);
    }

    /** Follows the values through all branches of all templates. They are not changed. */
    public KeyUsage usageOf(Dict values) {
        // A key is known by its origin, which the copies of a YAML anchor would otherwise share.
        UserValuesMerger stamped = new UserValuesMerger();
        stamped.addMap("", GoValues.deepCopyOf(values));
        Dict given = stamped.snapshot().dict();
        charts.keySet().stream().skip(1).forEach(place -> dropUnlessMap(given, place));
        Composition everything = Composition.withAllSubcharts(chart, given);
        SuspectKeys suspects = new SuspectKeys(given, everything, declared);
        // The analysis stops once all suspects are read. With one that never is, it sees each key that templates look
        // for.
        suspects.origins.add(Position.outsideFiles("", 0));
        ComposedChart enabled = Composition.of(chart, given, Warnings.IGNORED).chart();
        return new KeyUsage(
                suspects,
                declared,
                everything.values(),
                ValueUsageAnalysis.of(everything, enabled, cache, suspects.origins, true));
    }

    /** Values that were written for another chart may have anything under a subchart's name, and merging refuses that. */
    private static void dropUnlessMap(Dict values, ValuePath subchart) {
        Dict.Entry parent = subchart.parent().in(values);
        if (parent != null && parent.value() instanceof Dict map && !(map.get(subchart.name()) instanceof Dict)) {
            map.remove(subchart.name());
        }
    }
}
