package dev.pintle.testing;

import dev.pintle.chart.Location;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateUnit;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.testing.internal.coverage.CoverageTracer;
import dev.pintle.testing.internal.coverage.TemplateCounts;
import dev.pintle.testing.internal.run.UnpackedChart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sets up the counting of a chart's coverage, and turns the counts into a {@link Coverage}. */
final class CoverageResults {
    private CoverageResults() {}

    /** The first of the charts is the top one. */
    static CoverageTracer tracerOf(List<UnpackedChart> charts, ParseCache cache) {
        CoverageTracer tracer = new CoverageTracer();
        for (TemplateUnit unit : TemplateUnit.allIn(charts.get(0).chart())) {
            charts.forEach(chart -> chart.fileOf(unit.name()).ifPresent(file -> tracer.watch(unit, file, cache)));
        }
        return tracer;
    }

    static Coverage of(CoverageTracer tracer, LoadedChart chart, Path folder) {
        String valuesFile = folder.resolve(LoadedChart.VALUES).normalize().toString();
        return new Coverage(
                tracer.files().entrySet().stream()
                        .map(file -> fileOf(file.getKey(), file.getValue()))
                        .filter(file -> !file.hits().isEmpty())
                        .toList(),
                tracer.values().untested(chart.defaults()).stream()
                        .map(value -> new Coverage.UntestedValue(
                                GoString.text(value.getKey().stream()
                                        .map(key -> key.replace(".", "\\."))
                                        .collect(Collectors.joining("."))),
                                new Location(
                                        valuesFile,
                                        value.getValue().line(),
                                        value.getValue().column())))
                        .toList());
    }

    private static Coverage.TemplateFile fileOf(Path path, TemplateCounts counts) {
        SortedMap<Integer, Long> hits = new TreeMap<>();
        List<Coverage.Branch> branches = new ArrayList<>();
        List<Coverage.NamedTemplate> named = new ArrayList<>();
        for (TemplateCounts.Part part : counts.parts()) {
            List<Coverage.Branch> own = part.forks().stream()
                    .map(fork -> new Coverage.Branch(fork.line(), fork.keyword(), fork.taken(), fork.skipped()))
                    .toList();
            part.lines().forEach((line, count) -> hits.merge(line, count, Math::max));
            branches.addAll(own);
            if (!part.name().isEmpty()) {
                named.add(new Coverage.NamedTemplate(
                        GoString.text(part.name()),
                        part.lines().firstKey(),
                        part.runs(),
                        Coverage.shareOfLines(part.lines()),
                        Coverage.shareOfBranches(own)));
            }
        }
        branches.sort(Comparator.comparingInt(Coverage.Branch::line));
        return new Coverage.TemplateFile(
                path,
                GoString.text(counts.text()),
                Collections.unmodifiableSortedMap(hits),
                List.copyOf(branches),
                List.copyOf(named));
    }
}
