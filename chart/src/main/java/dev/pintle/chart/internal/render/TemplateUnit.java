package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A template file at its place in the one namespace of a chart and its subcharts. The natural order is Helm's for
 * parsing and for running, deepest first, so that a parent's {@code define} beats a subchart's.
 *
 * @param chartPath such as {@code shop/charts/redis}
 */
public record TemplateUnit(String chartPath, String name, String text) implements Comparable<TemplateUnit> {
    /** In order. Of two files at one path, as two subcharts of one name give, the later stays. */
    public static List<TemplateUnit> allIn(ComposedChart chart) {
        Map<String, TemplateUnit> byName = new HashMap<>();
        collect(chart, chart.name(), byName);
        List<TemplateUnit> units = new ArrayList<>(byName.values());
        units.sort(null);
        return units;
    }

    private static void collect(ComposedChart chart, String path, Map<String, TemplateUnit> byName) {
        for (ComposedChart subchart : chart.subcharts()) {
            collect(subchart, ComposedChart.pathOf(subchart, path), byName);
        }
        for (ChartFile file : chart.source().templates()) {
            TemplateUnit unit = new TemplateUnit(path, path + "/" + file.name(), file.content());
            Memory.need((double) byName.size() * (Memory.PER_MAP + unit.name.length()));
            if (unit.isPartial() || !chart.source().metadata().isLibrary()) {
                byName.put(unit.name, unit);
            }
        }
    }

    /** A partial is parsed, but not run. */
    public boolean isPartial() {
        return name.startsWith("_", name.lastIndexOf('/') + 1);
    }

    public TemplateFile parse(ParseCache cache) {
        return cache.file(name, text);
    }

    @Override
    public int compareTo(TemplateUnit other) {
        int deeper = other.slashes() - slashes();
        return deeper != 0 ? deeper : other.name.compareTo(name);
    }

    private int slashes() {
        int count = 0;
        for (int i = name.indexOf('/'); i >= 0; i = name.indexOf('/', i + 1)) {
            count++;
        }
        return count;
    }
}
