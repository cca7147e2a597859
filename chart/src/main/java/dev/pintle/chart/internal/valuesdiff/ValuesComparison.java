package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import java.util.List;

/** How the defaults of two charts differ, and what that means for a user's values. Both lists are in the order of their keys. */
public record ValuesComparison(List<DefaultsDiff.Change> changes, List<AffectedKeys.Key> affected) {
    /** Real values nest about ten deep. Below this, a map counts as one value. */
    static final int MAX_DEPTH = 32;

    /** Call it inside {@link Budget#run}. */
    public static ValuesComparison of(ChartKeys oldChart, ChartKeys newChart, GivenValues given) {
        DefaultsDiff defaults = new DefaultsDiff(oldChart, newChart);
        RenamedKeys renamed = new RenamedKeys(oldChart, newChart, defaults::lookedForOnlyByNew);
        // The user's keys come first, since only so many get a suggestion.
        List<AffectedKeys.Key> affected = AffectedKeys.find(oldChart, newChart, given, renamed);
        return new ValuesComparison(defaults.changes(given.dict(), renamed), affected);
    }
}
