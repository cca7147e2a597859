package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that a chart and all its subcharts name: in their defaults, conditions, tags and schemas. */
final class DeclaredKeys {
    private static final String GLOBAL = "global";

    private final Dict defaults;
    private final List<ValuePath> charts = new ArrayList<>();
    private final Set<ValuePath> switches = new HashSet<>();
    private final List<ValuePath> unknowable = new ArrayList<>();
    private final Map<ValuePath, SchemaKeys> schemas = new HashMap<>();

    DeclaredKeys(ComposedChart everything) {
        this.defaults = Composition.defaultsOf(everything);
        collect(everything, ValuePath.ROOT);
    }

    private void collect(ComposedChart chart, ValuePath place) {
        charts.add(place);
        ChartFile schema = chart.source().topFiles().get(LoadedChart.SCHEMA);
        if (schema != null) {
            schemas.put(place, new SchemaKeys(schema.content()));
        }
        for (Dependency dependency : requireNonNullElse(chart.dependencies(), List.<Dependency>of())) {
            GoString.split(GoString.trimSpace(dependency.condition()), ",")
                    .forEach(condition -> addSwitch(place.then(ValuePath.dotted(condition))));
            dependency
                    .tags()
                    .forEach(tag -> addSwitch(ValuePath.ROOT.then("tags").then(tag)));
        }
        // Lint goes on without a missing subchart, which could read anything of its own, and any global.
        for (Dependency missing : chart.source().missingDependencies()) {
            unknowable.add(place.then(missing.key()));
            unknowable.add(ValuePath.ROOT.then(GLOBAL));
        }
        chart.subcharts().forEach(subchart -> collect(subchart, place.then(subchart.name())));
    }

    Dict defaults() {
        return defaults;
    }

    private void addSwitch(ValuePath path) {
        for (int i = 1; i <= path.size(); i++) {
            switches.add(path.first(i));
        }
    }

    /** The default value at a path. A list's first item stands for all its items. */
    Dict.@Nullable Entry defaultAt(ValuePath path) {
        return new ValuePath(path.steps().stream()
                        .map(step -> step instanceof Integer ? (Object) 0 : step)
                        .toList())
                .in(defaults);
    }

    /** Whether the charts declare this key outside their schemas, which are costly to read. */
    boolean has(ValuePath path) {
        return copiesOf(path).anyMatch(copy -> defaultAt(copy) != null || switches.contains(copy))
                || unknowable.stream().anyMatch(path::startsWith);
    }

    boolean isInASchema(ValuePath path) {
        return copiesOf(path)
                .anyMatch(copy -> schemas.entrySet().stream()
                        .anyMatch(schema -> copy.startsWith(schema.getKey())
                                && schema.getValue()
                                        .declares(copy.after(schema.getKey().size()))));
    }

    /** The path itself and, for a global, its place in each subchart that it is handed down to. */
    private Stream<ValuePath> copiesOf(ValuePath path) {
        int depth = path.steps().indexOf(GLOBAL);
        return depth < 0 || !charts.contains(path.first(depth))
                ? Stream.of(path)
                : charts.stream()
                        .filter(chart -> chart.startsWith(path.first(depth)))
                        .map(chart -> chart.then(path.after(depth)));
    }

    /** The keys of the map at this path. */
    Set<String> keysIn(ValuePath map) {
        Set<String> keys = new HashSet<>();
        copiesOf(map)
                .map(this::defaultAt)
                .forEach(entry ->
                        keys.addAll(entry != null && entry.value() instanceof Dict dict ? dict.keys() : List.of()));
        switches.stream().filter(path -> path.parent().equals(map)).forEach(path -> keys.add(path.name()));
        schemas.forEach((place, schema) ->
                keys.addAll(map.startsWith(place) ? schema.keysIn(map.after(place.size())) : Set.of()));
        return keys;
    }

    /** Where the defaults have this key, if that is one level up or down, and in one place only. */
    Optional<ValuePath> onAnotherLevel(ValuePath path) {
        List<ValuePath> places = new ArrayList<>();
        keysIn(path.parent()).forEach(key -> places.add(path.parent().then(key).then(path.name())));
        if (path.size() > 1) {
            places.add(path.parent().parent().then(path.name()));
        }
        places.removeIf(place -> defaultAt(place) == null);
        return places.size() == 1 ? Optional.of(places.get(0)) : Optional.empty();
    }
}
