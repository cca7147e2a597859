package dev.pintle.chart.internal.explain;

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

/** Lists all that was given for a key, weakest first. */
final class Offers {
    private static final String GLOBAL = "global";

    private final ComposedChart root;
    private final List<ValuesSource> sources;
    private final List<ValuesSource.Assigned> contents;

    Offers(ComposedChart root, List<ValuesSource> sources) {
        this.root = root;
        this.sources = sources;
        this.contents = sources.stream().map(ValuesSource::read).toList();
    }

    List<Offer> at(ValuePath path) {
        List<Offer> offers = withImports(root, path, Offer.Route.DEFAULT);
        for (int i = 0; i < sources.size(); i++) {
            ValuesSource.Assigned source = contents.get(i);
            Dict.Entry entry = source.at(path);
            if (entry != null) {
                Offer.Route route =
                        sources.get(i) instanceof ValuesSource.File ? Offer.Route.FILE : Offer.Route.ASSIGNMENT;
                offers.add(new Offer(route, entry, source.isPartOfList()));
            }
        }
        int charts = chartsOn(path);
        if (charts > 0 && charts < path.size() && path.steps().get(charts).equals(GLOBAL)) {
            at(path.first(charts - 1).then(path.after(charts)))
                    .forEach(offer -> offers.add(offer.by(Offer.Route.GLOBAL)));
        }
        return offers;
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

    private static List<Offer> withImports(ComposedChart chart, ValuePath path, Offer.Route route) {
        List<Offer> offers = imports(chart, path);
        offers.addAll(defaults(chart, path, route));
        return offers;
    }

    private static List<Offer> defaults(ComposedChart chart, ValuePath path, Offer.Route route) {
        List<Offer> offers = new ArrayList<>();
        ComposedChart subchart = subchartFor(chart, path);
        if (subchart != null) {
            offers.addAll(withImports(subchart, path.after(1), Offer.Route.SUBCHART_DEFAULT));
        }
        Dict.Entry own = path.in(chart.source().defaults());
        if (own != null) {
            offers.add(new Offer(route, own, false));
        }
        return offers;
    }

    /** An earlier import beats a later one. */
    private static List<Offer> imports(ComposedChart chart, ValuePath path) {
        List<Offer> offers = new ArrayList<>();
        for (Dependency dependency : requireNonNullElse(chart.dependencies(), List.<Dependency>of())) {
            for (Object value : dependency.importValues()) {
                Dict rule = (Dict) requireNonNull(value);
                ValuePath target = ".".equals(rule.get("parent"))
                        ? ValuePath.ROOT
                        : ValuePath.dotted(Fmt.value(rule.get("parent")));
                if (path.startsWith(target)) {
                    ValuePath source = ValuePath.dotted(dependency.name() + "." + rule.get("child"));
                    offers.addAll(
                            0,
                            defaults(chart, source.then(path.after(target.size())), Offer.Route.IMPORT).stream()
                                    .map(offer -> offer.by(Offer.Route.IMPORT))
                                    .toList());
                }
            }
        }
        return offers;
    }
}
