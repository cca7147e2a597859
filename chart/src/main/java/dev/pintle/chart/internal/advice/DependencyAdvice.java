package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.report.DidYouMean;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Entries of {@code dependencies} that do not do what they seem to. */
public final class DependencyAdvice {
    private DependencyAdvice() {}

    /** For the top chart's own entries. */
    public static List<Advice> of(ComposedChart everything) {
        LoadedChart chart = everything.source();
        Dict defaults = Composition.defaultsOf(everything);
        List<Advice> found = new ArrayList<>();
        for (Dependency dependency : requireNonNullElse(chart.metadata().dependencies(), List.<Dependency>of())) {
            if (chart.missingDependencies().contains(dependency)) {
                continue;
            }
            Optional<Advice> alias = ignoredAlias(dependency, chart);
            alias.ifPresent(found::add);
            List<String> paths = GoString.split(GoString.trimSpace(dependency.condition()), ",");
            boolean resolves = paths.stream().anyMatch(path -> valueAt(path, defaults) instanceof Boolean);
            for (String path : alias.isPresent() ? List.<String>of() : paths) {
                obstacle(path, dependency, defaults, resolves)
                        .ifPresent(reason -> found.add(new Advice(
                                Advice.Kind.DEAD_CONDITION,
                                "the condition " + Quoting.quote(path) + " of " + dependency.key() + " never resolves: "
                                        + reason,
                                dependency.position())));
            }
        }
        return found;
    }

    private static Optional<Advice> ignoredAlias(Dependency dependency, LoadedChart chart) {
        List<Metadata> namesakes = chart.subcharts().stream()
                .map(LoadedChart::metadata)
                .filter(subchart -> subchart.name().equals(dependency.name()))
                .toList();
        if (dependency.key().equals(dependency.name()) || namesakes.stream().anyMatch(dependency::isMetBy)) {
            return Optional.empty();
        }
        return Optional.of(new Advice(
                Advice.Kind.IGNORED_ALIAS,
                "the alias " + dependency.alias() + " is ignored, because charts/ has " + dependency.name() + " "
                        + namesakes.get(0).version() + ", which is out of the range "
                        + Quoting.quote(dependency.version())
                        + "; run dependency update, or change the version",
                dependency.position()));
    }

    /** A path that merely has no default resolves once a user sets it, so it is only named if it looks like a slip. */
    private static Optional<String> obstacle(
            String path, Dependency dependency, Dict defaults, boolean anotherResolves) {
        Object value = valueAt(path, defaults);
        if (path.isEmpty() || value instanceof Boolean) {
            return Optional.empty();
        } else if (!GoString.trimSpace(path).equals(path)) {
            return Optional.of("the space beside the comma is taken as part of the key");
        } else if (path.contains(" ") || path.contains("{{") || path.startsWith(".") || path.startsWith("!")) {
            return Optional.of(
                    "a condition is a plain path such as " + dependency.key() + ".enabled, not an expression");
        } else if (value != null && !"".equals(value) && !"-".equals(value)) {
            return Optional.of("its default is " + (value instanceof Dict ? "a map" : "not a boolean"));
        }
        return anotherResolves || NestedMaps.find(defaults, path) != null
                ? Optional.empty()
                : undeclared(path, dependency, defaults);
    }

    private static Optional<String> undeclared(String dotted, Dependency dependency, Dict defaults) {
        ValuePath path = ValuePath.dotted(dotted);
        int known = 0;
        while (path.first(known + 1).in(defaults) != null) {
            known++;
        }
        ValuePath place = path.first(known);
        Object holder = requireNonNull(place.in(defaults)).value();
        if (!(holder instanceof Dict map)) {
            return holder == null ? Optional.empty() : Optional.of(place + " is not a map");
        }
        ValuePath rest = path.after(known + 1);
        String key = path.first(known + 1).name();
        Optional<String> meant = known == 0 && key.equals(dependency.name())
                ? Optional.of(dependency.key())
                : DidYouMean.nearest(key, map.keys());
        return meant.map(name ->
                "no values.yaml has it; did you mean " + place.then(name).then(rest) + "?");
    }

    private static @Nullable Object valueAt(String path, Dict defaults) {
        Dict.Entry entry = NestedMaps.find(defaults, path);
        return entry == null ? null : entry.value();
    }
}
