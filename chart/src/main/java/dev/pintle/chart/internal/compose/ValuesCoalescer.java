package dev.pintle.chart.internal.compose;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lays charts' defaults under given values, down the tree of subcharts, and hands globals down.
 *
 * <p>Which maps end up shared is part of the result: Helm copies globals only one level deep, so a subchart's defaults
 * can leak into its parent's nested globals.
 */
public final class ValuesCoalescer {
    static final String GLOBAL = "global";

    private enum Nulls {
        /** A null removes the default under it, and the defaults' own nulls are dropped. */
        APPLY,
        /** Nulls stay, to be applied by a later pass. */
        KEEP
    }

    private final Warnings warnings;

    public ValuesCoalescer(Warnings warnings) {
        this.warnings = warnings;
    }

    /** The values that templates see. The given ones are not changed. */
    public Dict resolve(ComposedChart chart, Dict given) {
        return underlay(chart, GoValues.deepCopyOf(given), Nulls.APPLY, "");
    }

    /** The values that templates saw, for the chart in a release record, which has defaults but no subcharts. */
    public Dict resolve(Dict defaults, Dict given) {
        Dict values = GoValues.deepCopyOf(given);
        addDefaults(values, defaults, Set.of(), Nulls.APPLY, "");
        return values;
    }

    /** A user's new values over their earlier ones. Neither is changed. */
    public Dict overlay(Dict newer, Dict earlier) {
        Dict values = GoValues.deepCopyOf(newer);
        fill(values, GoValues.deepCopyOf(earlier), Nulls.APPLY, "");
        return values;
    }

    /**
     * What lint holds against the top chart's schema. As in Helm, the user's nested maps are changed: they take in the
     * defaults, and keep them for the templates and for every chart that the same run lints later.
     */
    public Dict overlayInPlace(Dict user, Dict defaults) {
        Dict values = user.shallowCopy();
        fill(values, defaults, Nulls.APPLY, "");
        return values;
    }

    /** The defaults of a chart and all below it, with their nulls. */
    Dict allDefaults(ComposedChart chart) {
        return underlay(chart, new Dict(), Nulls.KEEP, "");
    }

    void fillKeepingNulls(Dict target, Dict fallback) {
        fill(target, fallback, Nulls.KEEP, "");
    }

    private Dict underlay(ComposedChart chart, Dict values, Nulls nulls, String prefix) {
        Set<String> subchartNames = new HashSet<>();
        chart.subcharts().forEach(subchart -> subchartNames.add(subchart.name()));
        addDefaults(values, chart.defaults(), subchartNames, nulls, prefix);
        for (ComposedChart subchart : chart.subcharts()) {
            String name = subchart.name();
            Dict own = tableOrNew(values, name);
            if (own == null) {
                throw new Failure(
                        "type mismatch on " + name + ": the values of a subchart must be a map",
                        requireNonNull(values.entry(name)).origin());
            } else if (!values.has(name)) {
                values.put(name, own);
            }
            handDownGlobals(values, own, prefix + name + ".");
            underlay(subchart, own, nulls, prefix + name + ".");
        }
        return values;
    }

    private void addDefaults(Dict values, Dict defaults, Set<String> subchartNames, Nulls nulls, String prefix) {
        for (Map.Entry<String, Dict.Entry> fallback :
                GoValues.deepCopyOf(defaults).entries()) {
            String key = fallback.getKey();
            addDefault(values, key, fallback.getValue(), nulls, subchartNames.contains(key), prefix);
        }
    }

    private void addDefault(
            Dict values, String key, Dict.Entry fallback, Nulls nulls, boolean isSubchart, String prefix) {
        Dict.Entry given = values.entry(key);
        // The nulls given for a subchart wait until its own defaults are laid under them.
        Nulls inner = isSubchart && given != null ? Nulls.KEEP : nulls;
        if (inner == Nulls.APPLY && fallback.value() instanceof Dict table) {
            NestedMaps.removeNulls(table);
        }
        if (given == null) {
            if (fallback.value() != null || nulls == Nulls.KEEP) {
                values.putEntry(key, fallback);
            }
        } else if (given.value() == null && nulls == Nulls.APPLY) {
            values.remove(key);
        } else if (given.value() instanceof Dict) {
            combine(given, fallback, inner, prefix + key);
        }
    }

    private void fill(Dict target, Dict fallbacks, Nulls nulls, String prefix) {
        Budget.checkInterrupt();
        for (String key : target.keys()) {
            if (target.get(key) == null) {
                if (nulls == Nulls.APPLY && fallbacks.get(key) != null) {
                    target.remove(key);
                    fallbacks.remove(key);
                } else {
                    fallbacks.put(key, null);
                }
            }
        }
        for (String key : fallbacks.keys()) {
            Dict.Entry fallback = fallbacks.entry(key);
            Dict.Entry given = target.entry(key);
            if (fallback != null && given == null) {
                target.putEntry(key, fallback);
            } else if (fallback != null && given != null) {
                combine(given, fallback, nulls, prefix + key);
            }
        }
    }

    private void combine(Dict.Entry given, Dict.Entry fallback, Nulls nulls, String path) {
        if (given.value() instanceof Dict target && fallback.value() instanceof Dict fallbacks) {
            fill(target, fallbacks, nulls, path + ".");
        } else if (fallback.value() instanceof Dict) {
            warnings.warn(path + " is not a map, but replaces a default that is one", given.origin());
        } else if (given.value() instanceof Dict && fallback.value() != null) {
            warnings.warn(path + " is a map, but replaces a default that is not one", given.origin());
        }
    }

    /** Copies {@code global} into a subchart. The parent's values win, unless only one side has a map at a key. */
    private void handDownGlobals(Dict parent, Dict child, String prefix) {
        Dict inherited = tableOrNew(parent, GLOBAL);
        Dict own = tableOrNew(child, GLOBAL);
        if (inherited == null || own == null) {
            warnings.warn("skipping globals because " + (own == null ? prefix : "") + GLOBAL + " is not a map", null);
            return;
        }
        for (String key : inherited.keys()) {
            Dict.Entry offered = requireNonNull(inherited.entry(key));
            if (own.has(key) && (own.get(key) instanceof Dict) != (offered.value() instanceof Dict)) {
                warnings.warn(
                        prefix + GLOBAL + "." + key + " is not inherited, because only one side has a map there",
                        offered.origin());
            } else if (offered.value() instanceof Dict table) {
                Dict merged = table.shallowCopy();
                fill(merged, requireNonNull(tableOrNew(own, key)), Nulls.KEEP, prefix + GLOBAL + "." + key + ".");
                own.putEntry(key, new Dict.Entry(merged, offered.origin()));
            } else {
                own.putEntry(key, offered);
            }
        }
        if (!child.has(GLOBAL)) {
            child.put(GLOBAL, own);
        }
    }

    /** The map at a key, a new map if the key is absent, or null if it holds something else. */
    private static @Nullable Dict tableOrNew(Dict values, String key) {
        return !values.has(key) ? new Dict() : values.get(key) instanceof Dict table ? table : null;
    }
}
