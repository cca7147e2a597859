package dev.pintle.chart.internal.compose;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies aliases, and leaves out the subcharts that conditions and tags turn off. */
public final class SubchartConditions {
    private static final String TAGS = "tags";

    private final Warnings warnings;

    private final BiConsumer<String, Decision> observer;

    /** The observer hears of each subchart that something decides on, by the dotted path of its values. */
    SubchartConditions(Warnings warnings, BiConsumer<String, Decision> observer) {
        this.warnings = warnings;
        this.observer = observer;
    }

    /** The chart with its aliases applied, and with every subchart on. */
    static ComposedChart all(ComposedChart chart) {
        List<Dependency> declared = chart.dependencies();
        return declared == null
                ? chart
                : chart.with(
                        declared.stream().map(Dependency::activated).toList(),
                        candidates(chart, declared).stream()
                                .map(SubchartConditions::all)
                                .toList());
    }

    /** The chart with only its enabled subcharts. The prefix leads from the top chart's values to this chart's. */
    ComposedChart select(ComposedChart chart, Dict topValues, String prefix) {
        List<Dependency> declared = chart.dependencies();
        if (declared == null) {
            return chart;
        }
        ComposedChart aliased = chart.with(declared, candidates(chart, declared));
        // Helm lays even a nested chart's defaults under the top values, so its own `tags` count too.
        Dict values = new ValuesCoalescer(Warnings.IGNORED)
                .resolve(aliased, prefix.isEmpty() ? topValues : relevantPart(topValues, aliased, prefix));

        List<Dependency> enabled = new ArrayList<>();
        Set<String> disabled = new HashSet<>();
        for (Dependency dependency : declared) {
            Decision state = switchOf(dependency, values, prefix);
            if (state != null) {
                observer.accept(prefix + dependency.key(), state);
            }
            if (state == null || state.isOn()) {
                enabled.add(dependency.activated());
            } else {
                disabled.add(dependency.key());
            }
        }
        List<ComposedChart> kept = new ArrayList<>();
        for (ComposedChart subchart : aliased.subcharts()) {
            if (!disabled.contains(subchart.name())) {
                kept.add(select(subchart, values, prefix + subchart.name() + "."));
            }
        }
        return chart.with(enabled.isEmpty() ? null : enabled, kept);
    }

    /** First the subcharts that nothing declares, by name and version, then one for each declaration. */
    private static List<ComposedChart> candidates(ComposedChart chart, List<Dependency> declared) {
        Set<ComposedChart> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
        List<ComposedChart> named = new ArrayList<>();
        for (Dependency dependency : declared) {
            List<ComposedChart> matches = chart.subcharts().stream()
                    .filter(subchart -> dependency.isMetBy(subchart.source().metadata()))
                    .toList();
            claimed.addAll(matches);
            if (!matches.isEmpty()) {
                named.add(ComposedChart.untouched(matches.get(0).source(), dependency.key()));
            }
        }
        return Stream.concat(chart.subcharts().stream().filter(subchart -> !claimed.contains(subchart)), named.stream())
                .toList();
    }

    /** The top values that can decide on a nested chart's subcharts. This spares it a copy of its siblings' values. */
    private static Dict relevantPart(Dict topValues, ComposedChart chart, String prefix) {
        Set<String> keys =
                new HashSet<>(List.of(TAGS, ValuesCoalescer.GLOBAL, prefix.substring(0, prefix.indexOf('.'))));
        addNamesBelow(chart, keys);
        return topValues.pick(keys);
    }

    private static void addNamesBelow(ComposedChart chart, Set<String> names) {
        requireNonNullElse(chart.dependencies(), List.<Dependency>of())
                .forEach(dependency -> names.add(dependency.key()));
        for (ComposedChart subchart : chart.subcharts()) {
            names.add(subchart.name());
            addNamesBelow(subchart, names);
        }
    }

    /** Decides on a dependency: by its first condition that holds a boolean, or else by its tags, where true wins. */
    private @Nullable Decision switchOf(Dependency dependency, Dict values, String prefix) {
        for (String path : GoString.split(GoString.trimSpace(dependency.condition()), ",")) {
            Decision condition = path.isEmpty()
                    ? null
                    : flag(NestedMaps.find(values, prefix + path), "condition " + path, dependency);
            if (condition != null) {
                return condition;
            }
        }
        Dict tags = requireNonNullElse(NestedMaps.table(values, TAGS), new Dict());
        Decision decisive = null;
        for (String tag : dependency.tags()) {
            Decision state = flag(tags.entry(tag), "tag " + tag, dependency);
            decisive = decisive == null || (state != null && state.isOn() && !decisive.isOn()) ? state : decisive;
        }
        return decisive;
    }

    private @Nullable Decision flag(Dict.@Nullable Entry entry, String what, Dependency dependency) {
        if (entry != null && entry.value() instanceof Boolean flag) {
            return new Decision(flag, what + " is " + flag, entry.origin());
        } else if (entry != null && !(entry.value() instanceof Dict)) {
            warnings.warn(
                    "the " + what + " of chart " + dependency.key() + " is not a boolean, so it is ignored",
                    entry.origin());
        }
        return null;
    }

    /**
     * What turned a subchart on or off.
     *
     * @param cause such as {@code tag cache is false}
     * @param origin where its value was set
     */
    public record Decision(
            boolean isOn, String cause, @Nullable Position origin) {}
}
