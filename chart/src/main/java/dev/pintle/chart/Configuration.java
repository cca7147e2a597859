package dev.pintle.chart;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SubchartConditions.Decision;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.valueorigin.ValueHistories;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a chart makes of a user's values, before any template runs. Immutable and thread-safe. */
public final class Configuration {
    private final LoadedChart chart;
    private final Values given;
    private final ChartPolicy policy;
    private final Composition composition;
    private final Map<String, Decision> switches = new HashMap<>();
    private final List<Warning> warnings = new ArrayList<>();

    Configuration(LoadedChart chart, Values given, ChartPolicy policy) {
        this.policy = policy;
        this.chart = chart;
        this.given = given;
        this.composition = Composition.observed(chart, given.dict(), Warning.sink(warnings::add), switches::put);
    }

    /** The merged values that the top chart's templates see, with each enabled subchart's under its name. */
    public Values values() {
        return given.derived(composition.values());
    }

    /** What merging noticed, such as text in the place of a map. */
    public List<Warning> warnings() {
        return List.copyOf(warnings);
    }

    /** Where each value came from, by key. A list counts as one value, since lists do not merge. */
    public List<ValueHistory> histories() {
        return historiesUnder(ValuePath.ROOT);
    }

    /**
     * The same for one key and all below it. Empty if nothing sets it.
     *
     * @param key as {@code --set} takes it, such as {@code image.tag}
     */
    public List<ValueHistory> histories(String key) {
        return historiesUnder(ValuePath.typed(GoString.of(key)));
    }

    /** The top chart's subcharts, whether they are on or off. */
    public List<Subchart> subcharts() {
        return ChartException.guard(
                policy.limitsFor(null), () -> Subchart.allOf(Composition.treeOf(chart), "", switches, true));
    }

    private List<ValueHistory> historiesUnder(ValuePath path) {
        return ChartException.guard(
                policy.limitsFor(null),
                () -> new ValueHistories(composition, given.given().sources())
                        .under(path).stream().map(ValueHistory::new).toList());
    }
}
