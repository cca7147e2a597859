package dev.pintle.chart.internal.valueorigin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists each value that a default, an import, a file or a flag gave for a key, weakest first. */
public final class ValueCandidates {
    private static final String GLOBAL = "global";

    private final ComposedChart root;
    private final List<ValuesSource> sources;
    private final List<ValuesSource.Assigned> contents;

    ValueCandidates(ComposedChart root, List<ValuesSource> sources) {
        this.root = root;
        this.sources = sources;
        this.contents = sources.stream().map(ValuesSource::read).toList();
    }

    List<Candidate> at(ValuePath path) {
        List<Candidate> candidates = withImports(root, path, Candidate.Route.DEFAULT);
        for (int i = 0; i < sources.size(); i++) {
            ValuesSource.Assigned source = contents.get(i);
            Dict.Entry entry = source.at(path);
            if (entry != null) {
                Candidate.Route route =
                        sources.get(i) instanceof ValuesSource.File ? Candidate.Route.FILE : Candidate.Route.ASSIGNMENT;
                candidates.add(new Candidate(route, entry, source.isPartOfList()));
            }
        }
        int charts = chartsOn(path);
        if (charts > 0 && charts < path.size() && path.steps().get(charts).equals(GLOBAL)) {
            at(path.first(charts - 1).then(path.after(charts)))
                    .forEach(candidate -> candidates.add(candidate.by(Candidate.Route.GLOBAL)));
        }
        return candidates;
    }

    /** How many of the path's first keys are subcharts. */
    private int chartsOn(ValuePath path) {
        int count = 0;
        for (ComposedChart chart = subchartFor(root, path);
                chart != null;
                chart = subchartFor(chart, path.after(count))) {
            count++;
        }
        return count;
    }

    private static @Nullable ComposedChart subchartFor(ComposedChart chart, ValuePath path) {
        return chart.subcharts().stream()
                .filter(subchart ->
                        path.size() > 0 && subchart.name().equals(path.steps().get(0)))
                .findFirst()
                .orElse(null);
    }

    private static List<Candidate> withImports(ComposedChart chart, ValuePath path, Candidate.Route route) {
        List<Candidate> candidates = imports(chart, path);
        candidates.addAll(defaults(chart, path, route));
        return candidates;
    }

    private static List<Candidate> defaults(ComposedChart chart, ValuePath path, Candidate.Route route) {
        List<Candidate> candidates = new ArrayList<>();
        ComposedChart subchart = subchartFor(chart, path);
        if (subchart != null) {
            candidates.addAll(withImports(subchart, path.after(1), Candidate.Route.SUBCHART_DEFAULT));
        }
        Dict.Entry own = path.in(chart.source().defaults());
        if (own != null) {
            candidates.add(new Candidate(route, own, false));
        }
        return candidates;
    }

    /** The values that {@code import-values} brings to a path, weakest first: an earlier import beats a later one. */
    private static List<Candidate> imports(ComposedChart chart, ValuePath path) {
        List<Candidate> candidates = new ArrayList<>();
        for (Dependency dependency : requireNonNullElse(chart.dependencies(), List.<Dependency>of())) {
            for (Object value : dependency.importValues()) {
                Dict rule = (Dict) requireNonNull(value);
                ValuePath target = ".".equals(rule.get("parent"))
                        ? ValuePath.ROOT
                        : ValuePath.dotted(Fmt.value(rule.get("parent")));
                if (path.startsWith(target)) {
                    ValuePath source = ValuePath.dotted(dependency.name() + "." + rule.get("child"));
                    candidates.addAll(
                            0,
                            defaults(chart, source.then(path.after(target.size())), Candidate.Route.IMPORT).stream()
                                    .map(candidate -> candidate.by(Candidate.Route.IMPORT))
                                    .toList());
                }
            }
        }
        return candidates;
    }

    /** What one file or flag gave for one key. */
    public record Candidate(Route route, Dict.Entry entry, boolean isPartOfList) {
        /** The public {@code ValueOrigin.Route} has these by name. */
        public enum Route {
            IMPORT,
            SUBCHART_DEFAULT,
            DEFAULT,
            FILE,
            ASSIGNMENT,
            GLOBAL
        }

        Candidate by(Route other) {
            return new Candidate(other, entry, isPartOfList);
        }
    }
}
