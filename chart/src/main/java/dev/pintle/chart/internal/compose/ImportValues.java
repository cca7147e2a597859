package dev.pintle.chart.internal.compose;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code import-values}. Imports read defaults only, deeper charts first. An earlier import beats a later one, and the
 * parent's own values beat both.
 */
final class ImportValues {
    private static final String ROOT = ".";

    private final Warnings warnings;
    private final ValuesCoalescer coalescer = new ValuesCoalescer(Warnings.IGNORED);

    ImportValues(Warnings warnings) {
        this.warnings = warnings;
    }

    ComposedChart apply(ComposedChart given) {
        ComposedChart chart = given.with(
                given.dependencies(),
                given.subcharts().stream().map(this::apply).toList());
        if (chart.dependencies() == null) {
            return chart;
        }
        Dict defaults = coalescer.allDefaults(chart);
        Dict imported = new Dict();
        List<Dependency> dependencies = new ArrayList<>();
        for (Dependency dependency : chart.dependencies()) {
            List<Dict> rules = dependency.importValues().stream()
                    .flatMap(ImportValues::normalised)
                    .toList();
            rules.forEach(rule -> coalescer.fillKeepingNulls(imported, offer(dependency, rule, defaults)));
            if (rules.size() > 1) {
                requireNoCycle(imported, dependency);
            }
            dependencies.add(dependency.withImports(rules));
        }
        // What was imported is still part of the defaults, and filling may write to either side.
        Dict merged = imported.size() == 0 ? defaults : GoValues.deepCopyOf(defaults);
        coalescer.fillKeepingNulls(merged, imported);
        return chart.with(dependencies, chart.subcharts()).withDefaults(merged);
    }

    /** Importing one map both to a place and to inside that place makes it contain itself. Helm crashes on that. */
    private static void requireNoCycle(Dict imported, Dependency dependency) {
        try {
            GoValues.deepCopyOf(imported);
        } catch (LimitExceeded e) {
            if (e.isOfMemory()) {
                throw e;
            }
            throw new Failure(
                    "the import-values of " + dependency.name() + " put a map inside itself", dependency.position(), e);
        }
    }

    private static Stream<Dict> normalised(@Nullable Object rule) {
        if (rule instanceof String export) {
            return Stream.of(rule("exports." + export, ROOT));
        }
        return rule instanceof Dict pair
                ? Stream.of(rule(Fmt.value(pair.get("child")), Fmt.value(pair.get("parent"))))
                : Stream.empty();
    }

    private static Dict rule(String child, String parent) {
        return new Dict(GoType.STRING_MAP).put("child", child).put("parent", parent);
    }

    /** What one rule brings, at its place in the parent. */
    private Dict offer(Dependency dependency, Dict rule, Dict defaults) {
        String source = dependency.name() + "." + rule.get("child");
        String target = Fmt.value(rule.get("parent"));
        Dict.Entry found = NestedMaps.find(defaults, source);
        boolean toRoot = target.equals(ROOT);
        if (found == null || found.value() == null || (toRoot && !(found.value() instanceof Dict))) {
            warnings.warn(
                    "import-values: " + source + " is not a map in the chart's defaults, so nothing is imported",
                    dependency.position());
            return new Dict();
        } else if (!(found.value() instanceof Dict)) {
            warnings.warn(
                    "import-values: " + source + " is imported as " + target
                            + ", which Helm would not do: it imports maps only",
                    dependency.position());
        }
        // An imported map stays shared with the child, so later imports to its place show there too, unless it is
        // empty.
        found = found.value() instanceof Dict table && table.size() == 0
                ? new Dict.Entry(new Dict(), found.origin())
                : found;
        List<String> keys = toRoot ? List.of() : GoString.split(target, ".");
        for (int i = keys.size() - 1; i >= 0; i--) {
            found = new Dict.Entry(new Dict().putEntry(keys.get(i), found), found.origin());
        }
        return (Dict) requireNonNull(found.value());
    }
}
