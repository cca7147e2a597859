package dev.pintle.chart.internal.valueusage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.render.ChartObject;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateUnit;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.valueusage.SymbolicHeap.Cell;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs a chart's templates on sets of values in place of single ones. It errs on one side only: an entry that it calls
 * unread is read by no branch. Call it inside {@link Budget#run}.
 */
public final class ValueUsageAnalysis {
    private final SymbolicHeap heap;
    private final Map<String, ValueSet> dotsOfCharts = new HashMap<>();

    private ValueUsageAnalysis(SymbolicHeap heap) {
        this.heap = heap;
    }

    /**
     * Finds which of the suspects no template reads.
     *
     * @param everything with all subcharts on
     * @param enabled the charts that really are on, whose definitions win
     * @param resolvesDoubts whether {@link KeyReads#isInDoubt} is going to be asked
     */
    public static KeyReads of(
            Composition everything,
            ComposedChart enabled,
            ParseCache cache,
            Set<Position> suspects,
            boolean resolvesDoubts) {
        KeyReads reads = new KeyReads(suspects, resolvesDoubts);
        try {
            new ValueUsageAnalysis(new SymbolicHeap(reads)).run(everything, enabled, cache, reads);
            reads.settle();
        } catch (KeyReads.Closed e) {
            return reads;
        }
        return reads;
    }

    private void run(Composition everything, ComposedChart enabled, ParseCache cache, KeyReads reads) {
        dotOf(everything.chart(), everything.chart().name(), everything.values(), true);
        List<TemplateUnit> units = TemplateUnit.allIn(everything.chart());
        List<TemplateFile> files = new ArrayList<>();
        try {
            units.forEach(unit -> files.add(unit.parse(cache)));
            TemplateUnit.allIn(enabled).forEach(unit -> files.add(unit.parse(cache)));
        } catch (SyntaxError e) {
            throw reads.giveUp("a template does not parse: " + e.getMessage());
        }
        // Backwards, the top chart comes first, and that reads most of what users set.
        Map<String, ValueSet> dotsOfFiles = new LinkedHashMap<>();
        for (TemplateUnit unit :
                units.stream().sorted(Collections.reverseOrder()).toList()) {
            if (!unit.isPartial()) {
                dotsOfFiles.put(unit.name(), requireNonNull(dotsOfCharts.get(unit.chartPath())));
            }
        }
        new CallGraph(files, heap, reads).run(dotsOfFiles);
    }

    private ValueSet dotOf(ComposedChart chart, String path, Dict values, boolean isRoot) {
        Cell subcharts = new Cell(null);
        for (ComposedChart subchart : chart.subcharts()) {
            Dict own = requireNonNullElse(NestedMaps.table(values, subchart.name()), new Dict());
            subcharts.stored.put(subchart.name(), dotOf(subchart, ComposedChart.pathOf(subchart, path), own, false));
        }
        Dict files = new Dict();
        chart.source().files().forEach(file -> files.put(file.name(), file.content()));
        Cell template = new Cell(null);
        template.stored.putAll(Map.of("BasePath", ValueSet.of(path + "/templates"), "Name", ValueSet.UNKNOWN));
        Cell dot = new Cell(null);
        dot.stored.putAll(Map.of(
                "Values", heap.valuesOfChart(values),
                "Chart", heap.real(ChartObject.of(chart, isRoot)),
                "Files", heap.real(files),
                "Subcharts", ValueSet.of(subcharts),
                "Template", ValueSet.of(template),
                "Release", ValueSet.UNKNOWN,
                "Capabilities", ValueSet.UNKNOWN));
        dotsOfCharts.merge(path, ValueSet.of(dot), ValueSet::or);
        return ValueSet.of(dot);
    }
}
