package dev.pintle.chart.internal.valueorigin;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.valueorigin.ValueCandidates.Candidate;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The history of each merged value that is no map, of each empty map, and of each key that a null removed. */
public final class ValueHistories {
    /**
     * What became of one key.
     *
     * @param result null for a key that was removed
     * @param candidates weakest first
     */
    public record History(ValuePath path, Dict.@Nullable Entry result, List<Candidate> candidates) {}

    private final Dict values;
    private final ValueCandidates candidates;

    public ValueHistories(Composition composition, List<ValuesSource> sources) {
        this.values = composition.values();
        this.candidates = new ValueCandidates(composition.chart(), sources);
    }

    /** The histories at and below a path, by key. A path into a list or a removed map gives the history of that. */
    public List<History> under(ValuePath path) {
        int depth = 0;
        while (depth < path.size() && isMap(path.first(depth).in(values))) {
            depth++;
        }
        List<History> found = new ArrayList<>();
        collect(path.first(depth), found);
        return found;
    }

    private static boolean isMap(Dict.@Nullable Entry entry) {
        return entry != null && entry.value() instanceof Dict;
    }

    private void collect(ValuePath path, List<History> found) {
        Dict.Entry result = path.in(values);
        List<Candidate> given = candidates.at(path);
        int before = found.size();
        if (result != null && result.value() instanceof Dict map) {
            SortedSet<String> keys = new TreeSet<>(map.keys());
            given.forEach(candidate ->
                    keys.addAll(candidate.entry().value() instanceof Dict other ? other.keys() : List.of()));
            keys.forEach(key -> collect(path.then(key), found));
        }
        if (found.size() == before
                && path.size() > 0
                && (result == null ? isRemoval(given) : result.origin() != null)) {
            found.add(new History(path, result, result == null ? given : endingIn(result, given)));
        }
    }

    /** Whether a null removed an earlier value. A chart's own null, with nothing under it, only documents a key. */
    private static boolean isRemoval(List<Candidate> given) {
        return given.size() > 1 && given.get(given.size() - 1).entry().value() == null;
    }

    /** Puts the winner of the merge last. It is not the usual one where globals clash, or leak between subcharts. */
    private static List<Candidate> endingIn(Dict.Entry result, List<Candidate> given) {
        if (result.value() instanceof Dict && !given.isEmpty()) {
            return given;
        }
        List<Candidate> ordered = new ArrayList<>(given);
        Candidate winner = given.stream()
                .filter(candidate -> Objects.equals(candidate.entry().origin(), result.origin()))
                .reduce((first, last) -> last)
                .orElse(new Candidate(Candidate.Route.GLOBAL, result, false));
        ordered.remove(winner);
        ordered.add(winner);
        return ordered;
    }
}
